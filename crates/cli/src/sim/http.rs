//! The little HTTP that the workbench needs: one request a connection.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const LONGEST_HEAD: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(10);
const LAST_HEADERS: &str = "Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n\
                            X-Frame-Options: DENY\r\nConnection: close\r\n\r\n";

pub(super) struct Request {
    pub method: String,
    /// Without the query.
    pub path: String,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn read(mut stream: &TcpStream) -> io::Result<Self> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let deadline = Instant::now() + PATIENCE;
        let (mut head, mut chunk) = (Vec::new(), [0; 4096]);
        while head.len() < LONGEST_HEAD && Instant::now() < deadline {
            match stream.read(&mut chunk)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => head.extend(&chunk[..count]),
            }
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = httparse::Request::new(&mut headers);
            let status = request.parse(&head);
            if (status.map_err(|_| io::ErrorKind::InvalidData)?).is_complete() {
                return Ok(Self::from_parsed(&request));
            }
        }
        Err(io::ErrorKind::InvalidData.into())
    }

    fn from_parsed(request: &httparse::Request) -> Self {
        let target = request.path.unwrap_or_default();
        let headers = request.headers.iter().map(|header| {
            let value = String::from_utf8_lossy(header.value);
            (header.name.to_ascii_lowercase(), value.into_owned())
        });
        Self {
            method: request.method.unwrap_or_default().into(),
            path: target.split('?').next().unwrap_or_default().into(),
            headers: headers.collect(),
        }
    }

    /// The header with this lower-case name.
    pub fn header(&self, name: &str) -> Option<&str> {
        let header = self.headers.iter().find(|header| header.0 == name);
        header.map(|header| header.1.as_str())
    }
}

/// Answers with a file of the type that `name` has, and ends the connection.
pub(super) fn respond(
    mut stream: &TcpStream,
    status: &str,
    name: &str,
    body: &[u8],
) -> io::Result<()> {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("bin" | "wasm") => "application/octet-stream",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n{LAST_HEADERS}",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), body].concat())?;
    stream.shutdown(Shutdown::Write)
}

/// Starts an answer of text, which goes on until the connection ends.
pub(super) fn start_report(mut stream: &TcpStream) -> io::Result<()> {
    let head = "HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\n";
    stream.write_all([head, LAST_HEADERS].concat().as_bytes())
}

pub(super) fn refuse(stream: &TcpStream, status: &str, cause: &str) -> io::Result<()> {
    respond(stream, status, "cause.txt", format!("{cause}\n").as_bytes())
}
