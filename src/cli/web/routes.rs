//! From a path to its answer.

use std::time::Duration;

use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use grundy::Result;
use grundy::api::page::{self, Route};
use serde_json::value::RawValue;
use tokio::time::timeout;

use super::files::FILES;
use super::guard;
use super::jobs::Jobs;
use super::refusal::Refusal;

const LONGEST_BODY: usize = 64 << 10;
const BODY_TIME: Duration = Duration::from_secs(10);

pub(super) fn router(jobs: Jobs) -> Router {
    let files = FILES.iter().fold(Router::new(), |router, &(path, media_type, content)| {
        router.route(path, get(async move || ([(header::CONTENT_TYPE, media_type)], content)))
    });
    let wrong_method = "the routes that ask about a game take POST, and everything else GET";
    Route::ALL
        .iter()
        .fold(files, |router, &route| router.route(&format!("/api/{}", route.name()), job(route)))
        .route("/api/games", get(async || json(page::games())))
        .route("/api/status", get(async |State(jobs): State<Jobs>| Json(jobs.status())))
        .fallback(async || Refusal::request(StatusCode::NOT_FOUND, "there is nothing at this path; the page is at /"))
        .method_not_allowed_fallback(async move || Refusal::request(StatusCode::METHOD_NOT_ALLOWED, wrong_method))
        .layer(DefaultBodyLimit::max(LONGEST_BODY))
        .layer(middleware::from_fn(guard::guard))
        .with_state(jobs)
}

fn job(route: Route) -> MethodRouter<Jobs> {
    post(async move |State(jobs): State<Jobs>, request: Request| answer(&jobs, route, request).await)
}

async fn answer(jobs: &Jobs, route: Route, request: Request) -> Result<Response, Refusal> {
    let _admitted = jobs.admit()?;
    let request = route.read(read(request).await?.get().as_bytes());
    let request = request.map_err(|error| Refusal::request(StatusCode::BAD_REQUEST, error.to_string()))?;
    Ok(json(jobs.run(move |settings| request.answer(settings)).await?))
}

fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

/// The body must be declared as JSON, which a form on another site cannot do.
async fn read(request: Request) -> Result<Box<RawValue>, Refusal> {
    let Ok(body) = timeout(BODY_TIME, Json::from_request(request, &())).await else {
        let message = format!("the body did not arrive within {} s", BODY_TIME.as_secs());
        return Err(Refusal::request(StatusCode::REQUEST_TIMEOUT, message));
    };
    body.map(|Json(request)| request).map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal::request(status, format!("the request is longer than {} KB", LONGEST_BODY >> 10))
        }
        status @ StatusCode::UNSUPPORTED_MEDIA_TYPE => {
            Refusal::request(status, "the Content-Type must be application/json")
        }
        _ => Refusal::request(StatusCode::BAD_REQUEST, rejection.body_text()),
    })
}
