//! Takes problems from Competitive Companion on the loopback addresses. The extension waits only
//! half a second, so each connection has a thread that answers at once, and the work is queued.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use base::error::{Context, Error, Result};

use super::companion::Task;
use super::http::{Exchange, Refusal};

const MAX_CONNECTIONS: usize = 256;
const MAX_QUEUED: usize = 256;

/// A problem, or why a request was refused.
pub type ParsedRequest = Result<Task, String>;

pub struct Listener {
    pub port: u16,
    pub requests: Receiver<ParsedRequest>,
}

impl Listener {
    /// Port 0 is any free one.
    pub fn start(port: u16) -> Result<Self> {
        // A port that is free for IPv4 may be taken for IPv6.
        let retries = if port == 0 { 8 } else { 0 };
        let mut bound = bind(port);
        for _ in 0..retries {
            bound = bound.or_else(|_| bind(port));
        }
        let (port, sockets) = match bound {
            Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
                return Err(Error::new(format!("port {port} is in use")).help(
                    "stop the other listener, or give --port another of those that the extension \
                     tries: 1327, 4244, 6174, 10042, 10043, 10045 and 27121",
                ));
            }
            bound => bound.doing(&format!("listen on port {port}"))?,
        };
        let (sender, requests) = mpsc::sync_channel(MAX_QUEUED);
        for socket in sockets {
            let sender = Arc::new(sender.clone());
            thread::Builder::new()
                .spawn(move || accept(&socket, &sender))
                .doing("start a thread")?;
        }
        Ok(Self { port, requests })
    }
}

/// `localhost` may mean either address, and a machine may have no IPv6.
fn bind(port: u16) -> io::Result<(u16, Vec<TcpListener>)> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let port = first.local_addr()?.port();
    match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(cause) if cause.kind() == ErrorKind::AddrInUse => Err(cause),
        second => Ok((port, [first].into_iter().chain(second).collect())),
    }
}

/// Each connection holds a clone of `sender`, so its reference count is the number of connections.
fn accept(socket: &TcpListener, sender: &Arc<SyncSender<ParsedRequest>>) {
    for stream in socket.incoming() {
        let sender = Arc::clone(sender);
        let is_served = Arc::strong_count(&sender) <= MAX_CONNECTIONS
            && stream
                .and_then(|stream| thread::Builder::new().spawn(move || serve(stream, &sender)))
                .is_ok();
        if !is_served {
            // Threads and descriptors become free again as connections end.
            thread::sleep(Duration::from_millis(10));
        }
    }
}

fn serve(stream: TcpStream, sender: &SyncSender<ParsedRequest>) {
    let mut exchange = Exchange::new(stream);
    let Some(body) = exchange.read_body().transpose() else { return };
    let (status, request) =
        match body.and_then(|body| Task::parse(&body).map_err(Refusal::malformed)) {
            Ok(task) => ("200 OK", Ok(task)),
            Err(Refusal { status, reason }) => (status, Err(reason)),
        };
    // Queuing before the answer keeps a contest's problems in their order.
    _ = sender.send(request);
    exchange.respond(status);
}
