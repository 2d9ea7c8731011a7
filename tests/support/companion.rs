//! Starts `judge listen`, and sends it problems as Competitive Companion does.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::Value;

use super::{Session, Workspace};

pub const HEADERS: &str = "Content-Type: application/json\r\nOrigin: chrome-extension://abc\r\n";

pub struct Listening {
    pub session: Session,
    pub port: u16,
}

impl Listening {
    pub fn start(workspace: &Workspace) -> Self {
        let session = Session::start(workspace.command(&["listen", "--port", "0"]));
        let port =
            session.until("listening").split(' ').find_map(|word| word.parse().ok()).unwrap();
        Self { session, port }
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    /// Sends a problem, and returns all that the judge prints about it.
    pub fn send(&self, task: &Value) -> String {
        assert_eq!(status(self.connect(), &post(HEADERS, &task.to_string())), 200);
        self.session.until("Received")
    }
}

pub fn post(headers: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn status(mut stream: TcpStream, request: &str) -> u16 {
    let mut response = String::new();
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response.split(' ').nth(1).unwrap().parse().unwrap()
}
