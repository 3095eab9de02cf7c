//! A game with a budget, and the requests that can be made about it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use grundy::api::{
    CountRequest, DiscoverRequest, GameRequest, PeriodRequest, SolveRequest, TableRequest, VerdictReport,
};
use grundy::discover::Language;
use grundy::judge::{Emit, Format, Judge, Words, submission_warnings};
use grundy::{Budget, Error, ErrorKind, Evidence, Result, Settings, Solver};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::answer::{Answer, Tables, json, text};
use crate::discover::{write_discovery, write_paragraphs};
use crate::worker::{Worker, exception};

#[derive(Deserialize)]
struct Limits {
    seconds: Option<Duration>,
    megabytes: u64,
    threads: Option<usize>,
    reach: i64,
}

#[derive(Deserialize)]
struct EmitFields {
    language: String,
    search: bool,
    time_limit: Duration,
    memory_limit: u64,
    format: Option<String>,
    words: Option<String>,
}

#[derive(Serialize)]
struct Program<'a> {
    text: &'a str,
    language: &'static str,
    formula: Option<&'a str>,
    #[serde(flatten)]
    evidence: Option<Evidence>,
    remarks: &'a [String],
}

/// Each request is the JSON of the library's, without the game.
#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Job {
    game: GameRequest,
    settings: Settings,
    budget: Budget,
    worker: Worker,
    /// What `ask` has computed so far.
    solver: Arc<Mutex<Option<Solver>>>,
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Error::input(format!("an argument is wrong: {error}")))
}

fn format_and_words(format: Option<&str>, words: Option<&str>) -> Result<(Format, Words)> {
    let format = format.map_or(Ok(Format::Cases), str::parse)?;
    Ok((format, words.map_or_else(|| Ok(format.words()), str::parse)?))
}

impl Job {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(GameRequest, &Settings) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (game, settings) = (self.game.clone(), self.settings.clone());
        self.worker.run(py, move || work(game, &settings))
    }
}

#[pymethods]
impl Job {
    /// `constants` are texts such as `K=3`, and `function` is what the rule in `game` calls back.
    #[new]
    fn new(
        py: Python<'_>,
        game: &str,
        constants: Vec<String>,
        limits: &str,
        function: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let parse = || -> Result<(GameRequest, Limits)> {
            let mut game: GameRequest = read(game)?;
            game.constants = constants.iter().map(|constant| constant.parse()).collect::<Result<_>>()?;
            Ok((game, read(limits)?))
        };
        let (mut game, limits) = parse().map_err(|error| exception(py, &error))?;
        let worker = Worker::new(function, limits.megabytes);
        game.callback = worker.callback(py, limits.reach)?;
        let budget = Budget::default().with_megabytes(limits.megabytes).with_cancellation(worker.cancellation.clone());
        let budget = limits.seconds.into_iter().fold(budget, Budget::with_time);
        let budget = limits.threads.into_iter().fold(budget, Budget::with_threads);
        let settings = Settings::default().with_budget(budget.clone());
        Ok(Self { game, settings, budget, worker, solver: Arc::default() })
    }

    /// Fails if the game cannot be opened.
    fn open(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |game, settings| game.open(settings).map(drop))
    }

    /// The verdict on a position, by a solver that remembers its work for the next.
    fn ask(&self, py: Python<'_>, position: String) -> PyResult<String> {
        let kept = self.solver.clone();
        self.run(py, move |game, settings| {
            let mut kept = kept.try_lock().map_err(|_| Error::input("the game is still busy with a question"))?;
            let solver = match &mut *kept {
                Some(solver) => solver,
                none => none.insert(game.open(settings)?),
            };
            let position = solver.parse(&position)?;
            json(&VerdictReport::new(&solver.solve_all(&position, 0)?, None))
        })
    }

    fn solve(&self, py: Python<'_>, request: String) -> PyResult<Answer> {
        self.run(py, move |game, settings| {
            let mut request: SolveRequest = read(&request)?;
            request.game = game;
            let report = request.run(settings)?;
            if let Some(Err(error)) = report.explanation() {
                return Err(error.clone().at("cannot explain the answer"));
            }
            Ok(Answer { json: json(&report)?, text: text(|out| crate::solve::write(out, &report))? })
        })
    }

    fn table(&self, py: Python<'_>, request: String) -> PyResult<Tables> {
        self.run(py, move |game, settings| {
            let mut request: TableRequest = read(&request)?;
            request.game = game;
            Ok(Tables(request.run(settings)?.into()))
        })
    }

    fn period(&self, py: Python<'_>, request: String) -> PyResult<String> {
        self.run(py, move |game, settings| {
            let mut request: PeriodRequest = read(&request)?;
            request.game = game;
            json(&request.run(settings)?)
        })
    }

    fn count(&self, py: Python<'_>, request: String) -> PyResult<String> {
        self.run(py, move |game, settings| {
            let mut request: CountRequest = read(&request)?;
            request.game = game;
            json(&request.run(settings)?)
        })
    }

    fn discover(&self, py: Python<'_>, explain: bool) -> PyResult<Answer> {
        let mut budget = self.budget.clone();
        self.run(py, move |game, settings| {
            let report = DiscoverRequest::new(game).run(settings)?;
            budget.restart();
            let proof = if explain { report.discovery().explain(&budget)? } else { Vec::new() };
            let text =
                text(|out| write_discovery(out, report.discovery()).and_then(|()| write_paragraphs(out, &proof)))?;
            Ok(Answer { json: json(&crate::discover::Explained { report: &report, explanation: &proof })?, text })
        })
    }

    fn check(&self, py: Python<'_>, guess: String) -> PyResult<String> {
        self.run(py, move |game, settings| json(&DiscoverRequest::new(game).check(&guess, settings)?))
    }

    /// The submission for a problem file, or the formula of a game as code.
    fn emit(&self, py: Python<'_>, request: String) -> PyResult<String> {
        self.run(py, move |game, settings| {
            let fields: EmitFields = read(&request)?;
            let language: Language = fields.language.parse()?;
            let problem = if fields.format.is_none() { game.problem(settings)? } else { None };
            let Some(problem) = problem else { return formula(game, &fields, language, settings) };
            let emit = Emit::new(language).with_time_limit(fields.time_limit).with_memory_limit(fields.memory_limit);
            let made = if fields.search { emit.with_search() } else { emit }.run(&problem)?;
            let (text, formula, remarks) = (made.text(), made.formula(), made.remarks());
            json(&Program { text, language: language.name(), formula, evidence: Some(made.evidence()), remarks })
        })
    }

    /// The output for a judge's input.
    fn judge(&self, py: Python<'_>, input: String, format: Option<String>, words: Option<String>) -> PyResult<String> {
        self.run(py, move |game, settings| {
            let problem = if format.is_none() && words.is_none() { game.problem(settings)? } else { None };
            let mut output = Vec::new();
            if let Some(mut problem) = problem {
                problem.judge(input.as_bytes(), &mut output)?;
            } else {
                let (format, words) = format_and_words(format.as_deref(), words.as_deref())?;
                let mut solver = grundy::discover::with_proofs(game.open(settings)?)?;
                Judge::new(format).with_words(words).run(&mut solver, input.as_bytes(), &mut output)?;
            }
            Ok(String::from_utf8_lossy(&output).into_owned())
        })
    }
}

fn formula(game: GameRequest, fields: &EmitFields, language: Language, settings: &Settings) -> Result<String> {
    if fields.search {
        return Err(Error::input("only a problem, whose `main` reads the input, has a submission that searches"));
    }
    let (format, words) = format_and_words(fields.format.as_deref(), fields.words.as_deref())?;
    let format = (fields.format.is_some() || fields.words.is_some()).then_some(format);
    let mut report = DiscoverRequest::new(game).run(settings)?;
    if report.discovery().evidence().is_none() {
        let error = Error::new(ErrorKind::Undecided, "no formula was found, so there is no code");
        return Err(error.with_hint("`discover` shows the table, and a longer `timeout` allows larger ones"));
    }
    if let Some(format) = format {
        report = report.with_program(language, format, &words)?;
    }
    let (found, text) = (report.discovery(), &report.code(language)?);
    let formula = found.score().or(found.losing()).or(found.value());
    let remarks = &submission_warnings(found, language, format);
    json(&Program { text, language: language.name(), formula, evidence: found.evidence(), remarks })
}
