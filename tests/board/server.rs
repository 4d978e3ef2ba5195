//! A running `plyline-board`, and just enough HTTP to send it any header.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Server {
    pub process: Child,
    pub port: u16,
    pub store: TempDir,
}

fn board(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyline-board"));
    command.arg("--no-open").args(arguments);
    command
}

/// The exit status and stderr of a board that does not start.
pub fn refusal(arguments: &[&str]) -> (i32, String) {
    let output = board(arguments).output().unwrap();
    assert_eq!(output.stdout, b"");
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

impl Server {
    pub fn start(arguments: &[&str]) -> Server {
        let (mut command, store) = (board(arguments), TempDir::new().unwrap());
        command.arg("--store").arg(store.path());
        command.args(["--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('/'));
        Server { process, port: port.unwrap().parse().unwrap(), store }
    }

    pub fn headers(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\nContent-Type: application/json", self.port)
    }

    /// HTTP/1.0 has no chunks: a reply's body runs until the connection closes.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let head = format!("{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }

    /// The status and body of the reply.
    pub fn exchange(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut reply = String::new();
        self.send(request, headers, body).read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    pub fn post(&self, route: &str, body: &Value) -> (u16, String) {
        self.exchange(&format!("POST /api/{route}"), &self.headers(), &body.to_string())
    }

    pub fn call(&self, route: &str, body: &Value) -> Value {
        let (status, reply) = self.post(route, body);
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str(&reply).unwrap()
    }

    /// Every report of a search by the first engine.
    pub fn search(&self, position: &Value, strength: Value) -> Vec<Value> {
        let order = json!({"position": position, "engine": 0, "strength": strength});
        let (status, reply) = self.post("search", &order);
        assert_eq!(status, 200, "{reply}");
        reply.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
