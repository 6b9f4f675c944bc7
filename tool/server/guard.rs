//! Who may ask: only a page that knows the address, with its secret.

use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN};

use super::reply::cannot_start;
use crate::support::failure::Outcome;

pub(super) struct Guard {
    /// As a browser writes it in `Host`.
    host: String,
    secret: String,
}

impl Guard {
    pub(super) fn new(port: u16) -> Outcome<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(cannot_start)?;
        Ok(Self {
            host: match port {
                80 => "127.0.0.1".into(),
                port => format!("127.0.0.1:{port}"),
            },
            secret: format!("{:032x}", u128::from_le_bytes(bytes)),
        })
    }

    pub(super) fn address(&self) -> String {
        format!("http://{}/{}/", self.host, self.secret)
    }

    /// What follows the secret in the path of a request that may be answered.
    ///
    /// A site that points its own name at 127.0.0.1 is given away by `Host`, and any other by
    /// `Origin`, should it ever learn the secret.
    pub(super) fn admit<'a>(&self, request: &'a Request) -> Option<&'a str> {
        let (uri, headers) = (request.uri(), request.headers());
        let own_origin = format!("http://{}", self.host);
        let is_own = headers.get_all(HOST).iter().eq([&self.host])
            && uri.authority().is_none_or(|host| *host == self.host)
            && (headers.get_all(ORIGIN).iter()).all(|origin| *origin == own_origin);
        let (secret, rest) = uri.path().strip_prefix('/')?.split_once('/')?;
        (is_own && self.is_secret(secret)).then_some(rest)
    }

    /// Takes as long wherever a guess goes wrong.
    fn is_secret(&self, guess: &str) -> bool {
        let pairs = guess.bytes().zip(self.secret.bytes());
        guess.len() == self.secret.len() && pairs.fold(0, |odd, (a, b)| odd | (a ^ b)) == 0
    }
}
