//! `grundy play`.

mod board;

use std::io::Write;
use std::process::ExitCode;

use grundy::{Action, Arity, Convention, Error, ErrorKind, Move, Outcome, Position, Result, Solver};

use crate::options::{GameOptions, PositionArguments, USUAL_TIME};
use crate::output::{self, BAD, GOOD, STRONG, styled};
use crate::prompt::Prompt;

const EXAMPLES: &str = "\
Examples:
  grundy play nim 3 4 5
  grundy play nim 1 3 5 7 --misere --first engine
  grundy play kayles 11
  grundy play cram 4 5
  grundy play rule.py 20

Type `help` during the game. Each of the engine's moves may take 60 seconds unless --timeout says otherwise.";

const COMMANDS: &str = "\
  hint    who wins, and a good move
  moves   the legal moves; `#3` plays the third
  undo    take back your last move
  swap    change sides: the engine moves now
  show    draw the position again
  quit    leave the game";

const MOVES_LISTED: usize = 40;
/// So many are listed unasked, where no picture shows them.
const MOVES_SHOWN: usize = 12;

/// Play against the engine in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// Who makes the first move
    #[arg(long, value_name = "WHO", value_enum, default_value_t = Player::You)]
    first: Player,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Player {
    #[value(aliases = ["me", "human"])]
    You,
    #[value(alias = "computer")]
    Engine,
}

struct Match<W> {
    solver: Solver,
    position: Position,
    /// The positions in which the user moved or changed sides.
    history: Vec<Position>,
    /// Whether the game has ended and the result was announced.
    over: bool,
    out: W,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    if arguments.position.position == ["-"] {
        return Err(Error::input("`play` reads your moves from stdin, so the position cannot come from there"));
    }
    let (game, text) = arguments.position.read(&arguments.options)?;
    let mut solver = game.open(&arguments.options.settings(USUAL_TIME))?;
    let position = solver.parse(&text)?;
    if position.components().is_empty() {
        return Err(Error::input("no position was given").with_hint("put one after the game"));
    }
    // A position that the engine cannot solve is refused before the user has put thought into it.
    solver.outcome(&position)?;
    let mut prompt = Prompt::new(arguments.options.budget.text_limit())?;
    let mut game = Match { solver, position, history: Vec::new(), over: false, out: output::stdout() };
    game.open(arguments.first)?;
    while !(game.over && game.history.is_empty()) {
        let Some(line) = prompt.line(if game.over { "> " } else { "Your move> " }, &mut game.out)? else { break };
        if !prompt.is_terminal() && !line.trim().is_empty() {
            writeln!(game.out, "> {}", line.trim().replace(char::is_control, " "))?;
        }
        if !game.obey(&line.trim().to_lowercase())? {
            break;
        }
    }
    game.out.flush()?;
    Ok(ExitCode::SUCCESS)
}

impl<W: Write> Match<W> {
    fn say(&mut self, words: impl std::fmt::Display) -> Result<()> {
        crate::progress::clear();
        Ok(writeln!(self.out, "{words}")?)
    }

    fn show(&mut self) -> Result<()> {
        board::write(&mut self.out, &self.solver, &self.position)?;
        if board::hides_moves(&self.solver, &self.position) {
            self.list(MOVES_SHOWN)?;
        }
        self.say("")
    }

    fn open(&mut self, first: Player) -> Result<()> {
        self.say(format!("{} under {}.", styled(STRONG, self.solver.name()), self.solver.convention()))?;
        if let Some(example) = self.example()? {
            self.say(format!("{example}Type `help` for hint, undo and more."))?;
        }
        self.show()?;
        match first {
            Player::You => self.end_if_stuck(Player::You).map(|_| ()),
            Player::Engine => self.engine_moves(),
        }
    }

    /// Acts on a line, and says whether to read another.
    fn obey(&mut self, line: &str) -> Result<bool> {
        match line {
            "quit" | "q" | "exit" | "resign" => return Ok(false),
            "undo" | "u" | "back" => self.undo()?,
            _ if self.over => return Ok(false),
            "" => {}
            "help" | "?" => self.help()?,
            "hint" | "h" => self.hint()?,
            "moves" | "m" | "list" => self.list(MOVES_LISTED)?,
            "show" | "s" => self.show()?,
            "swap" | "pass" => {
                self.history.push(self.position.clone());
                self.engine_moves()?;
            }
            _ => match self.read_move(line) {
                Ok(played) => self.user_moves(&played)?,
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Undecided) => {
                    self.say(format!("{} {error}. Try `moves` or `help`.", styled(BAD, "No move made:")))?;
                }
                Err(error) => return Err(error),
            },
        }
        Ok(true)
    }

    fn read_move(&mut self, line: &str) -> Result<Move> {
        let Some(number) = line.strip_prefix('#') else { return self.solver.parse_move(&self.position, line) };
        let index = number.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let listed = self.solver.moves(&self.position, MOVES_LISTED)?;
        index.and_then(|index| listed.into_iter().nth(index)).ok_or_else(|| Error::input("the list has no such move"))
    }

    fn describe(&self, played: &Move) -> String {
        let words = self.solver.describe(&self.position, played);
        match words.split_once(": ") {
            // A lone component needs no name.
            Some((_, deed)) if self.position.components().len() == 1 => deed.to_owned(),
            _ => words,
        }
    }

    /// A legal move as it can be typed, with what it means.
    fn example(&mut self) -> Result<Option<String>> {
        let Some(played) = self.solver.moves(&self.position, 1)?.pop() else { return Ok(None) };
        let place =
            if self.position.components().len() > 1 { format!("{} ", played.component() + 1) } else { String::new() };
        let single = matches!(self.solver.arity(), Arity::Fixed(1) | Arity::OneOrTwo);
        let numbers =
            played.to().iter().flat_map(|part| part.numbers().iter().take(if single { 1 } else { usize::MAX }));
        let left = numbers.map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let by_action = match played.action() {
            Some(Action::Edge(from, to)) => format!("{place}{from} {to}"),
            Some(Action::Vertex(vertex)) => format!("{place}{vertex}"),
            Some(Action::Cells(cells)) => {
                place.clone()
                    + &cells.iter().map(|(row, column)| format!("{row},{column}")).collect::<Vec<_>>().join(" ")
            }
            _ => String::new(),
        };
        let takes = (1..=9).map(|take| format!("{place}take {take}")).filter(|_| self.solver.noun() == "pile");
        let spellings: Vec<String> = [by_action]
            .into_iter()
            .chain(takes)
            .chain([format!("{place}to {}", if left.is_empty() { "nothing" } else { &left })])
            .collect();
        let mut means = |text: &String| {
            text.len() < 60 && self.solver.parse_move(&self.position, text).is_ok_and(|read| read == played)
        };
        let text = spellings.into_iter().find(&mut means).unwrap_or_else(|| "#1".to_owned());
        Ok(Some(format!("A move looks like `{text}` ({}).\n", self.describe(&played))))
    }

    fn help(&mut self) -> Result<()> {
        let example = self.example()?.unwrap_or_default();
        let noun = self.solver.noun();
        self.say(format!("{example}With several, start with the number of the {noun}. `take` says how many go, and `to` what is left.\n  {COMMANDS}"))
    }

    fn hint(&mut self) -> Result<()> {
        let Some(played) = self.solver.reply(&self.position)? else { return Ok(()) };
        let prospect = match self.solver.outcome(&self.position)? {
            Outcome::Win => "You can win:",
            Outcome::Draw => "You cannot win, but you can draw:",
            Outcome::Loss => "Every move loses against best play. To hold out:",
        };
        self.say(format!("{prospect} {}.", self.describe(&played)))
    }

    fn list(&mut self, most: usize) -> Result<()> {
        let moves = self.solver.moves(&self.position, most + 1)?;
        for (index, played) in moves.iter().take(most).enumerate() {
            self.say(format!("{:>5}  {}", format!("#{}", index + 1), self.describe(played)))?;
        }
        if moves.len() > most { self.say("       and more, which you can type out") } else { Ok(()) }
    }

    fn undo(&mut self) -> Result<()> {
        let Some(earlier) = self.history.pop() else { return self.say("There is nothing to undo.") };
        (self.position, self.over) = (earlier, false);
        self.show()
    }

    fn user_moves(&mut self, played: &Move) -> Result<()> {
        self.say(format!("You: {}.", self.describe(played)))?;
        let next = self.position.after(played);
        let thrown_away = match (self.solver.outcome(&self.position)?, self.solver.outcome(&next)?) {
            (Outcome::Win, Outcome::Win | Outcome::Draw) => Some("won"),
            (Outcome::Draw, Outcome::Win) => Some("drawn"),
            _ => None,
        };
        if let Some(result) = thrown_away
            && let Some(better) = self.solver.reply(&self.position)?
        {
            self.say(format!("{} This would have {result}: {}.", styled(BAD, "A mistake."), self.describe(&better)))?;
        }
        self.history.push(std::mem::replace(&mut self.position, next));
        self.engine_moves()
    }

    fn engine_moves(&mut self) -> Result<()> {
        self.out.flush()?;
        let Some(played) = self.solver.reply(&self.position)? else {
            self.show()?;
            return self.end_if_stuck(Player::Engine).map(|_| ());
        };
        self.say(format!("Engine: {}.", self.describe(&played)))?;
        self.position = self.position.after(&played);
        self.show()?;
        if !self.end_if_stuck(Player::You)? && self.solver.outcome(&self.position)? == Outcome::Draw {
            self.say("With best play this goes on for ever. `quit` takes the draw.")?;
        }
        Ok(())
    }

    /// Announces the result if `mover` has no move, and says whether that is so.
    fn end_if_stuck(&mut self, mover: Player) -> Result<bool> {
        self.over = self.solver.moves(&self.position, 1)?.is_empty();
        if self.over {
            let stuck = if mover == Player::You { "You have no move." } else { "The engine has no move." };
            if (mover == Player::You) == (self.solver.convention() == Convention::Misere) {
                self.history.clear();
                self.say(format!("{stuck} {}", styled(GOOD, "You win!")))?;
            } else {
                let again = if self.history.is_empty() { "" } else { " Type `undo` to try again, or Enter to leave." };
                self.say(format!("{stuck} {}{again}", styled(BAD, "The engine wins.")))?;
            }
        }
        Ok(self.over)
    }
}
