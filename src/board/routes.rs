//! The calls that the page makes. Each is a POST, nearly always of JSON. A refusal is plain text.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::catalogue::{CHOICES, Choice};
use super::collection::{GameList, Query, RecordedGame};
use super::engines::Engines;
use super::files::Files;
use super::grading::{Evaluation, Review};
use super::position::{Line, Position};
use super::search::{Order, Search};
use super::store::{Receipt, Shelf, Store};
use super::study::Study;
use super::{assets, guard};
use crate::games::GameKind;
use crate::records::LARGEST_FILE;

/// Room for a line that fills the largest board.
const LARGEST_REQUEST: usize = 256 << 10;
/// Room for a game with as many variations as a file may give it.
const LARGEST_STUDY: usize = 64 << 20;
/// Reports that a slow tab has yet to read. Newer ones wait their turn.
const QUEUED_REPORTS: usize = 4;

/// What the command line chose.
pub struct Site {
    pub game: GameKind,
    pub engines: Arc<Engines>,
    pub files: Files,
    pub store: Store,
}

type Shared = State<Arc<Site>>;

pub fn router(site: Site, port: u16) -> Router {
    let up_to = DefaultBodyLimit::max;
    Router::new()
        .route("/api/settings", post(settings))
        .route("/api/position", post(position))
        .route("/api/parse", post(parse))
        .route("/api/search", post(search))
        .route("/api/grade", post(grade).layer(up_to(LARGEST_STUDY)))
        .route("/api/sgf", post(sgf).layer(up_to(LARGEST_STUDY)))
        .route("/api/open/{game}/{name}", post(open).layer(up_to(LARGEST_FILE)))
        .route("/api/games", post(games))
        .route("/api/game", post(game))
        .route("/api/kept/list", post(list_kept))
        .route("/api/kept/get", post(get_kept))
        .route("/api/kept/put", post(put_kept).layer(up_to(LARGEST_STUDY)))
        .route("/api/kept/delete", post(delete_kept))
        .fallback(get(assets::serve))
        .layer(up_to(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(site))
}

struct Refusal(anyhow::Error);

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal(error.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, format!("{:#}", self.0)).into_response()
    }
}

type Answer<T> = Result<Json<T>, Refusal>;

/// Does work that may be slow without holding other calls up.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Answer<T> {
    Ok(Json(spawn_blocking(work).await??))
}

#[derive(Serialize)]
struct Settings {
    game: String,
    engines: Vec<String>,
    /// The command line's file, of any format.
    match_file: Option<String>,
    games: &'static [Choice],
    largest_file: usize,
}

async fn settings(State(site): Shared) -> Json<Settings> {
    Json(Settings {
        game: site.game.to_string(),
        engines: site.engines.names(),
        match_file: site.files.name.clone(),
        games: &CHOICES,
        largest_file: LARGEST_FILE,
    })
}

async fn position(Json(line): Json<Line>) -> Answer<Position> {
    Ok(Json(Position::of(&line.play()?)))
}

#[derive(Deserialize)]
struct Pasted {
    game: String,
    text: String,
}

async fn parse(Json(pasted): Json<Pasted>) -> Answer<Line> {
    Ok(Json(Line::parse(&pasted.game, &pasted.text)?))
}

async fn search(State(site): Shared, Json(order): Json<Order>) -> Result<Response, Refusal> {
    let search = Search::new(order, &site.engines)?;
    let Some(place) = site.engines.place().await else {
        let message = "too many searches are running: stop one in another tab";
        return Ok((StatusCode::SERVICE_UNAVAILABLE, message).into_response());
    };
    let (tab, mut reports) = tokio::sync::mpsc::channel(QUEUED_REPORTS);
    tokio::spawn(async move {
        let live = tab.clone();
        let last = spawn_blocking(move || search.run(&site.engines, &live)).await;
        drop(place);
        let _ = tab.send(last.unwrap_or_default()).await;
    });
    let stream = futures_util::stream::poll_fn(move |context| {
        reports.poll_recv(context).map(|report| report.map(Ok::<String, Infallible>))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(stream)).into_response())
}

#[derive(Deserialize)]
struct Evaluated {
    position: Line,
    evaluations: Vec<Option<Evaluation>>,
}

async fn grade(Json(line): Json<Evaluated>) -> Answer<Review> {
    aside(move || Ok(Review::of(&line.position.play()?, &line.evaluations))).await
}

async fn sgf(Json(study): Json<Study>) -> Result<String, Refusal> {
    Ok(aside(move || study.sgf()).await?.0)
}

/// The body is a file of games. `game` is the one on the board.
async fn open(
    State(site): Shared,
    Path((game, name)): Path<(String, String)>,
    bytes: Bytes,
) -> Answer<Value> {
    aside(move || Ok(json!({"file": site.files.receive(name, bytes, game.parse()?)?}))).await
}

/// A question about the file that `open` gave this key or, with none, the command line's.
#[derive(Deserialize)]
struct InFile<T> {
    file: Option<String>,
    #[serde(flatten)]
    question: T,
}

async fn games(State(site): Shared, Json(asked): Json<InFile<Query>>) -> Answer<GameList> {
    aside(move || site.files.ask(asked.file.as_deref(), |file| file.list(&asked.question))).await
}

#[derive(Deserialize)]
struct Chosen {
    index: usize,
}

async fn game(State(site): Shared, Json(asked): Json<InFile<Chosen>>) -> Answer<RecordedGame> {
    let InFile { file, question: Chosen { index } } = asked;
    aside(move || site.files.ask(file.as_deref(), |file| file.game(index))).await
}

#[derive(Deserialize)]
struct Page {
    first: usize,
    count: usize,
}

async fn list_kept(State(site): Shared, Json(page): Json<Page>) -> Answer<Shelf> {
    aside(move || site.store.list(page.first, page.count)).await
}

#[derive(Deserialize)]
struct Kept {
    id: String,
}

async fn get_kept(State(site): Shared, Json(kept): Json<Kept>) -> Answer<Option<Study>> {
    aside(move || site.store.get(&kept.id)).await
}

async fn put_kept(State(site): Shared, Json(study): Json<Study>) -> Answer<Receipt> {
    aside(move || site.store.put(study)).await
}

async fn delete_kept(State(site): Shared, Json(kept): Json<Kept>) -> Answer<()> {
    aside(move || site.store.delete(&kept.id)).await
}
