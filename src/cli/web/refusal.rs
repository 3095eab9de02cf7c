//! Every answer that is not a report.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use grundy::{Error, ErrorKind};
use serde::Serialize;
use serde_json::json;

use super::request::RULE_NAME;

#[derive(Debug, Serialize)]
pub(super) struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    kind: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    /// The line of the rule that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl Refusal {
    /// A request that is wrong as HTTP, whatever it asks about.
    pub(super) fn request(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, kind: "request", message: message.into(), hint: None, line: None }
    }

    pub(super) fn busy() -> Self {
        Self {
            kind: "busy",
            hint: Some("try again in a moment; `grundy serve --jobs N` runs more at once".to_owned()),
            ..Self::request(StatusCode::SERVICE_UNAVAILABLE, "the server is busy with other requests")
        }
    }

    pub(super) fn internal() -> Self {
        let message = "the request met a bug in Grundy; the server's terminal has the details";
        Self { kind: "internal", ..Self::request(StatusCode::INTERNAL_SERVER_ERROR, message) }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let (kind, remedy) = match error.kind() {
            ErrorKind::Time => ("time", Some("`grundy serve --timeout SECONDS` allows more time")),
            ErrorKind::Memory => ("memory", Some("`grundy serve --memory MB` allows more memory")),
            ErrorKind::Undecided => ("undecided", None),
            _ => ("input", None),
        };
        let (message, hints) = (error.to_string(), error.hint().into_iter().chain(remedy).collect::<Vec<_>>());
        Self {
            status: StatusCode::UNPROCESSABLE_ENTITY,
            kind,
            hint: (!hints.is_empty()).then(|| hints.join("; ")),
            line: line_of_rule(&message),
            message,
        }
    }
}

/// The line in the first `rule.py:LINE` of a message. Later lines of a message quote the rule, so they do not count.
fn line_of_rule(message: &str) -> Option<usize> {
    let (_, rest) = message.lines().next()?.split_once(&format!("{RULE_NAME}:"))?;
    rest.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(json!({"error": self}))).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
