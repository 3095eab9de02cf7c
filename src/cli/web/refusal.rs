//! Every answer that is not a report.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use grundy::api::page;
use grundy::{Error, ErrorKind, Setting};
use serde_json::json;

#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    reason: Box<page::Refusal>,
}

impl Refusal {
    fn new(status: StatusCode, reason: page::Refusal) -> Self {
        Self { status, reason: Box::new(reason) }
    }

    /// A request that is wrong as HTTP, whatever it asks about.
    pub(super) fn request(status: StatusCode, message: impl Into<String>) -> Self {
        Self::new(status, page::Refusal::new("request", message))
    }

    pub(super) fn busy() -> Self {
        let reason = page::Refusal::new("busy", "the server is busy with other requests")
            .with_hint("try again in a moment; `grundy serve --jobs N` runs more at once");
        Self::new(StatusCode::SERVICE_UNAVAILABLE, reason)
    }

    pub(super) fn internal() -> Self {
        let message = "the request met a bug in Grundy; the server's terminal has the details";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, page::Refusal::new("internal", message))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let lacks = |kind, setting| error.kind() == kind || error.settings().contains(&setting);
        let mut reason = page::Refusal::from(&error);
        if lacks(ErrorKind::Time, Setting::Time) {
            reason = reason.with_hint("`grundy serve --timeout SECONDS` allows more time");
        }
        if lacks(ErrorKind::Memory, Setting::Memory) {
            reason = reason.with_hint("`grundy serve --memory MB` allows more memory");
        }
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, reason)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(json!({"error": self.reason}))).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
