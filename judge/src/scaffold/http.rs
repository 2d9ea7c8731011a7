//! One HTTP exchange with a browser extension: a POST of JSON, and a status in return.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use base::escape;
use model::Bytes;

/// A browser sends every cookie that any local server has set.
const HEAD_LIMIT: Bytes = Bytes(256 << 10);
const BODY_LIMIT: Bytes = Bytes::mib(16);
const MAX_HEADERS: usize = 100;

/// This covers the whole request, so that a slow sender cannot hold a connection open.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

/// The reason is shown to the user, so it never quotes a header other than the origin.
pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: &'static str, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into() }
    }

    pub fn malformed(reason: impl Into<String>) -> Self {
        Self::new("400 Bad Request", reason)
    }
}

impl From<io::Error> for Refusal {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                Self::new("408 Request Timeout", "it stalled")
            }
            _ => Self::malformed("it was cut short"),
        }
    }
}

pub struct Exchange {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Exchange {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}

impl Exchange {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + REQUEST_TIMEOUT }
    }

    /// Returns `None` if nothing at all was sent, as when a browser connects ahead of need.
    pub fn read_body(&mut self) -> Result<Option<Vec<u8>>, Refusal> {
        let mut received = Vec::new();
        let mut block = [0; 16 << 10];
        loop {
            match self.read(&mut block) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) if received.is_empty() => return Ok(None),
                Ok(0) => return Err(io::Error::from(ErrorKind::UnexpectedEof).into()),
                length => received.extend_from_slice(&block[..length?]),
            }
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            let parsed =
                request.parse(&received).map_err(|_| Refusal::malformed("it is not HTTP"))?;
            if let httparse::Status::Complete(start) = parsed {
                let length = check_headers(&request)?;
                if header(&request, "expect").is_some() {
                    self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
                }
                let mut body = Vec::new();
                (&received[start..]).chain(self).take(length).read_to_end(&mut body)?;
                if body.len() as u64 != length {
                    return Err(io::Error::from(ErrorKind::UnexpectedEof).into());
                }
                return Ok(Some(body));
            }
            if received.len() as u64 > HEAD_LIMIT.0 {
                let reason = format!("its headers are over the limit of {HEAD_LIMIT}");
                return Err(Refusal::new("431 Request Header Fields Too Large", reason));
            }
        }
    }

    /// A client that has gone misses nothing, so failing to answer is no fault.
    pub fn respond(mut self, status: &str) {
        let response =
            format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        _ = self.stream.write_all(response.as_bytes());
        _ = self.stream.shutdown(Shutdown::Write);
        // Closing with bytes unread would reset the connection, and the answer with it.
        _ = io::copy(&mut self, &mut io::sink());
    }
}

/// The length of the body, if the request is one that an extension would send.
fn check_headers(request: &httparse::Request<'_, '_>) -> Result<u64, Refusal> {
    // A page cannot choose its origin, and a program such as curl sends none.
    let is_extension = |origin: &str| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    if let Some(origin) = header(request, "origin").filter(|origin| !is_extension(origin)) {
        let origin = escape::brief(origin.as_bytes(), 80);
        return Err(Refusal::new("403 Forbidden", format!("it comes from a web page ({origin})")));
    }
    if request.method != Some("POST") {
        return Err(Refusal::new("405 Method Not Allowed", "it is not a POST"));
    }
    let content_type = header(request, "content-type").unwrap_or_default();
    let media_type = content_type.split(';').next().unwrap_or_default();
    if !media_type.trim().eq_ignore_ascii_case("application/json") {
        return Err(Refusal::new(
            "415 Unsupported Media Type",
            "its content type is not application/json",
        ));
    }
    let is_chunked = header(request, "transfer-encoding").is_some();
    let length = if is_chunked { None } else { header(request, "content-length") };
    match length.and_then(|length| length.parse().ok()) {
        None => Err(Refusal::new("411 Length Required", "it does not state its length")),
        Some(length) if length > BODY_LIMIT.0 => Err(Refusal::new(
            "413 Content Too Large",
            format!("it is over the limit of {BODY_LIMIT}"),
        )),
        Some(length) => Ok(length),
    }
}

fn header(request: &httparse::Request<'_, '_>, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).into_owned())
}
