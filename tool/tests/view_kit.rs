//! A running `view`, and plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::grade_kit::Site;
use crate::survey_kit::TOP;

pub(crate) struct View {
    pub(crate) child: Child,
    /// The first line that it printed.
    pub(crate) address: String,
    pub(crate) port: u16,
    pub(crate) secret: String,
    /// The latest that it has told.
    pub(crate) news: Value,
}

pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Answer {
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, status: u16, cause: &str) {
        let is_so = self.status == status && self.body.contains(cause);
        assert!(is_so, "{}: {}", self.status, self.body);
    }
}

impl Site {
    /// Serves the top file.
    pub(crate) fn view(&self, args: &[&str]) -> View {
        View::of(self.command(&["view", TOP, "--no-open"]).args(args))
    }
}

impl View {
    pub(crate) fn of(command: &mut Command) -> Self {
        let command = command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let address = lines.next().expect("it prints its address").unwrap();
        let rest = address.strip_prefix("http://127.0.0.1:").unwrap();
        let (port, secret) = rest.strip_suffix('/').unwrap().split_once('/').unwrap();
        let mut view = Self {
            child,
            port: port.parse().unwrap(),
            secret: secret.into(),
            address,
            news: json!({"serial": 0}),
        };
        view.await_news();
        view
    }

    /// Sends any bytes, and returns all that comes back.
    pub(crate) fn exchange(&self, request: &[u8]) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let mut answer = Vec::new();
        // A refusal may come, and the connection end, before all is sent.
        let _ = stream.write_all(request);
        let _ = stream.read_to_end(&mut answer);
        String::from_utf8_lossy(&answer).into()
    }

    /// `start` is the method and the path; each of `headers` ends its line.
    pub(crate) fn send(&self, start: &str, headers: &str, body: &str) -> Answer {
        let length = body.len();
        let request = format!(
            "{start} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        let answer = self.exchange(request.as_bytes());
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer {
            status: head[9..12].parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    pub(crate) fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    /// A request as the page makes it.
    pub(crate) fn request(&self, method: &str, name: &str, body: &str) -> Answer {
        let start = format!("{method} /{}/{name}", self.secret);
        self.send(&start, &self.host(), body)
    }

    pub(crate) fn ask(&self, name: &str, body: Value, trial: Value) -> Answer {
        let question = json!({"revision": self.news["revision"], "trial": trial, "body": body});
        self.request("POST", name, &question.to_string())
    }

    /// The page's data for the scenery as it is shown.
    pub(crate) fn data(&self) -> Value {
        self.ask("data", Value::Null, json!([])).json()
    }

    #[track_caller]
    pub(crate) fn await_news(&mut self) -> &Value {
        let seen = self.news["serial"].clone();
        self.news = self.request("POST", "news", &seen.to_string()).json();
        assert_ne!(self.news["serial"], seen, "no news came");
        &self.news
    }
}

impl Drop for View {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
