//! HTTP. No path of a request ever names a file: it is the page, or the name of an endpoint.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::serve::ListenerExt;
use serde::Deserialize;
use tokio::sync::{Notify, Semaphore};

use super::endpoints::{self, Endpoint};
use super::guard::Guard;
use super::live::Live;
use super::reply::{cannot_start, json, parse};
use super::trial::Trial;
use crate::messages::{Message, message};
use crate::report::document;
use crate::support::failure::{Failure, Outcome};

const MAX_BODY_BYTES: usize = 1 << 20;
/// How many requests are worked on at once. The others wait, and cost nothing if they are given up.
const MAX_JOBS: usize = 4;
/// How long `news` waits for some, well short of any browser's patience.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub(crate) struct Server {
    listener: TcpListener,
    guard: Guard,
}

struct Site {
    guard: Guard,
    live: Live,
    jobs: Arc<Semaphore>,
}

/// The body of a request to an endpoint.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    revision: u64,
    trial: Trial,
    body: serde_json::Value,
}

impl Server {
    /// Port 0 is any free one.
    pub(crate) fn bind(port: u16) -> Outcome<Self> {
        let refusal = |error: std::io::Error| {
            Failure::Failed(message!(
                "view-no-port",
                port = port.to_string(),
                cause = error.to_string()
            ))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
        listener.set_nonblocking(true).map_err(refusal)?;
        let guard = Guard::new(listener.local_addr().map_err(refusal)?.port())?;
        Ok(Self { listener, guard })
    }

    pub(crate) fn address(&self) -> String {
        self.guard.address()
    }

    /// Answers requests until Ctrl-C. `on_ready` runs beside that, as starting a browser takes time.
    pub(crate) fn run(
        self,
        live: Live,
        on_ready: impl FnOnce() -> Outcome<()> + Send + 'static,
    ) -> Outcome<()> {
        static END: Notify = Notify::const_new();
        ctrlc::set_handler(|| END.notify_one()).map_err(cannot_start)?;
        let site = Site {
            guard: self.guard,
            live,
            jobs: Arc::new(Semaphore::new(MAX_JOBS)),
        };
        let router = Router::new().fallback(handle).with_state(Arc::new(site));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build().map_err(cannot_start)?;
        let outcome = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener);
            // Otherwise the end of an answer may wait 40 ms for the browser to confirm its start.
            let listener = (listener.map_err(cannot_start)?).tap_io(|io| _ = io.set_nodelay(true));
            tokio::spawn(axum::serve(listener, router).into_future());
            (tokio::task::spawn_blocking(on_ready).await).map_err(cannot_start)??;
            END.notified().await;
            Ok(())
        });
        // Work in hand leaves nothing behind, so nobody waits for it.
        runtime.shutdown_background();
        outcome
    }
}

async fn handle(State(site): State<Arc<Site>>, request: Request) -> Response {
    let mut response = site.answer(request).await.into_response();
    for (name, value) in HEADERS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}

impl Site {
    async fn answer(&self, request: Request) -> Outcome<Response> {
        let Some(name) = self.guard.admit(&request).map(String::from) else {
            // This one is read by a person whose address is stale or cut short.
            let text = message!("view-forbidden").to_string();
            return Ok((StatusCode::FORBIDDEN, text).into_response());
        };
        let method = request.method().clone();
        let Ok(body) = to_bytes(request.into_body(), MAX_BODY_BYTES).await else {
            return Ok(refusal(
                StatusCode::PAYLOAD_TOO_LARGE,
                &message!("view-too-large"),
            ));
        };
        match (method, &*name, endpoints::find(&name)) {
            (Method::GET, "", _) => {
                Ok(Html(document::viewer(self.live.state().revision.number)?).into_response())
            }
            (Method::POST, "news", _) => {
                let _ = tokio::time::timeout(LONGEST_WAIT, self.live.after(parse(&body)?)).await;
                Ok(json(&self.live.state().news())?.into_response())
            }
            (Method::POST, "show-anyway", _) => {
                self.live.show_anyway();
                Ok(().into_response())
            }
            (Method::POST, _, Some(endpoint)) => self.work(endpoint, body).await,
            _ => Ok(refusal(StatusCode::NOT_FOUND, &message!("view-not-found"))),
        }
    }

    /// A question about a revision that is past gets no content.
    async fn work(&self, endpoint: Endpoint, body: Bytes) -> Outcome<Response> {
        let question: Question = parse(&body)?;
        let permit = Arc::clone(&self.jobs).acquire_owned().await;
        let revision = self.live.state().revision;
        if question.revision != revision.number {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
        let job = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            endpoint(&*revision.stage(question.trial)?, question.body)
        });
        let answer = job
            .await
            .map_err(|panic| Failure::Failed(panic.to_string().into()));
        Ok(answer??.into_response())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Usage(_) => StatusCode::BAD_REQUEST,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        refusal(status, &self.into_message())
    }
}

/// The page chooses the language.
fn refusal(status: StatusCode, message: &Message) -> Response {
    (status, json(message).unwrap_or_default()).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_listens_on_the_loopback_address_only() {
        let address = Server::bind(0).unwrap().listener.local_addr().unwrap();
        assert_eq!(address.ip().to_string(), "127.0.0.1");
    }
}
