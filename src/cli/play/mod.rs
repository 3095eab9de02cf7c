//! `grundy play`.

mod board;

use std::io::Write;
use std::process::ExitCode;

use grundy::api::{Cost, Match};
use grundy::{ComponentKind, Error, ErrorKind, Move, Result};

use crate::options::{GameOptions, PositionArguments, USUAL_TIME};
use crate::output::{self, BAD, GOOD, STRONG, styled, wrapped};
use crate::prompt::Prompt;
use crate::report::points;

const EXAMPLES: &str = "\
Examples:
  grundy play nim 3 4 5
  grundy play nim 1 3 5 7 --misere --first engine
  grundy play kayles 11
  grundy play cram 4 5
  grundy play rule.py 20
  grundy play rule.py ++-+++ --player 2

Type `help` during the game. Each of the engine's moves may take 60 seconds unless --timeout says otherwise.";

const COMMANDS: &str = "\
  hint    who wins, and a good move
  why     the reasoning behind that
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

/// A match between the user and the engine, told in words.
struct Session<W> {
    game: Match,
    /// The side that the user plays.
    side: usize,
    /// The length of the game and the user's side, each time that the user moved or changed sides.
    history: Vec<(usize, usize)>,
    /// Whether the game has ended and the result was announced.
    over: bool,
    out: W,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    if arguments.position.position == ["-"] {
        return Err(Error::input("`play` reads your moves from stdin, so the position cannot come from there"));
    }
    let (request, text) = arguments.position.read(&arguments.options)?;
    let mut game = Match::open(&request, &text, &arguments.options.settings(USUAL_TIME))?;
    // A position that the engine cannot solve is refused before the user has put thought into it.
    game.winner()?;
    let mut prompt = Prompt::conversing(arguments.options.budget.text_limit())?;
    let side = usize::from(arguments.first == Player::Engine);
    let mut session = Session { game, side, history: Vec::new(), over: false, out: output::stdout() };
    session.open()?;
    while !(session.over && session.history.is_empty()) {
        let Some(line) = prompt.line(if session.over { "> " } else { "Your move> " }, &mut session.out)? else { break };
        if !prompt.is_terminal() && !line.trim().is_empty() {
            writeln!(session.out, "> {}", line.trim().replace(char::is_control, " "))?;
        }
        if !session.obey(line.trim())? {
            break;
        }
    }
    session.out.flush()?;
    Ok(ExitCode::SUCCESS)
}

impl<W: Write> Session<W> {
    fn say(&mut self, words: impl std::fmt::Display) -> Result<()> {
        crate::progress::clear();
        Ok(writeln!(self.out, "{words}")?)
    }

    fn show(&mut self) -> Result<()> {
        board::write(&mut self.out, self.game.solver(), self.game.position())?;
        if let Some(points) = self.game.points() {
            self.say(format!("  Points: you {}, the engine {}", points[self.side], points[1 - self.side]))?;
        }
        if self.game.turn() == self.side && board::hides_moves(self.game.solver(), self.game.position()) {
            self.list(MOVES_SHOWN)?;
        }
        self.say("")
    }

    fn open(&mut self) -> Result<()> {
        let (solver, name) = (self.game.solver(), styled(STRONG, self.game.solver().name()));
        if solver.is_scoring() {
            self.say(format!("{name}: whoever has more points at the end wins."))?;
        } else {
            self.say(format!("{name} under {}.", solver.convention()))?;
        }
        self.tell_player()?;
        if let Some(example) = self.example()? {
            self.say(format!("{example}Type `help` for hint, undo and more."))?;
        }
        self.show()?;
        if self.game.turn() == self.side { self.end_if_over().map(drop) } else { self.engine_moves() }
    }

    /// Says which of the rule's players the user is, if they differ.
    fn tell_player(&mut self) -> Result<()> {
        let Some(mover) = self.game.position().player() else { return Ok(()) };
        self.say(format!("You are player {}.", (mover ^ u8::from(self.game.turn() != self.side)) + 1))
    }

    /// Acts on a line, and says whether to read another.
    fn obey(&mut self, line: &str) -> Result<bool> {
        match line.to_lowercase().as_str() {
            "quit" | "q" | "exit" | "resign" => return Ok(false),
            "undo" | "u" | "back" => self.undo()?,
            _ if self.over => return Ok(false),
            "" => {}
            "help" | "?" => self.help()?,
            "hint" | "h" => self.hint()?,
            "why" | "explain" => self.explain()?,
            "moves" | "m" | "list" => self.list(MOVES_LISTED)?,
            "show" | "s" => self.show()?,
            "swap" | "pass" => {
                self.history.push((self.game.length(), self.side));
                self.side = 1 - self.side;
                self.tell_player()?;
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
        // A row of a grid may start with `#` too.
        let Some(Ok(number)) = line.strip_prefix('#').map(|number| number.trim().parse::<usize>()) else {
            return self.game.parse_move(line);
        };
        let listed = self.game.moves(MOVES_LISTED)?;
        let chosen = number.checked_sub(1).and_then(|index| listed.into_iter().nth(index));
        chosen.ok_or_else(|| Error::input("the list has no such move"))
    }

    /// A legal move as it can be typed, with what it means.
    fn example(&mut self) -> Result<Option<String>> {
        let Some(played) = self.game.moves(1)?.pop() else { return Ok(None) };
        let text = self.game.spell(&played).unwrap_or_else(|| "#1".to_owned());
        Ok(Some(format!("A move looks like `{text}` ({}).\n", self.game.describe(&played))))
    }

    fn help(&mut self) -> Result<()> {
        let (example, solver) = (self.example()?.unwrap_or_default(), self.game.solver());
        let verbs = match solver.kind() {
            ComponentKind::Pile | ComponentKind::Piles => "`take` says how many go, and `to` what is left",
            _ => "`to` says what is left",
        };
        let noun = solver.noun();
        self.say(format!("{example}With several, start with the number of the {noun}. {verbs}.\n  {COMMANDS}"))
    }

    fn hint(&mut self) -> Result<()> {
        let Some(played) = self.game.reply()? else { return Ok(()) };
        let prospect = match (self.game.winner()?.map(|side| side == self.side), self.game.margin()?) {
            (Some(true), Some(margin)) => format!("You can win by {}:", points(margin)),
            (Some(true), None) => "You can win:".to_owned(),
            (None, _) => "You cannot win, but you can draw:".to_owned(),
            (Some(false), Some(margin)) => {
                format!("You lose by at least {} against best play. The best:", points(margin))
            }
            (Some(false), None) => "Every move loses against best play. To hold out:".to_owned(),
        };
        self.say(format!("{prospect} {}.", self.game.describe(&played)))
    }

    fn explain(&mut self) -> Result<()> {
        match self.game.explain() {
            Ok(paragraphs) => paragraphs.iter().try_for_each(|paragraph| self.say(wrapped(paragraph) + "\n")),
            // A search for the explanation that runs out of budget must not end the game.
            Err(error) if error.kind() != ErrorKind::Interrupted => self.say(format!("No explanation: {error}.")),
            Err(error) => Err(error),
        }
    }

    fn list(&mut self, most: usize) -> Result<()> {
        let moves = self.game.moves(most + 1)?;
        for (index, played) in moves.iter().take(most).enumerate() {
            self.say(format!("{:>5}  {}", format!("#{}", index + 1), self.game.describe(played)))?;
        }
        if moves.len() > most { self.say("       and more, which you can type out") } else { Ok(()) }
    }

    fn undo(&mut self) -> Result<()> {
        let Some((length, side)) = self.history.pop() else { return self.say("There is nothing to undo.") };
        self.game.rewind(length);
        (self.side, self.over) = (side, false);
        self.show()
    }

    fn user_moves(&mut self, played: &Move) -> Result<()> {
        self.say(format!("You: {}.", self.game.describe(played)))?;
        if let Some((better, cost)) = self.game.review(played)? {
            let result = match cost {
                Cost::Points(lost) => format!("been {} better", points(lost)),
                Cost::Draw => "drawn".to_owned(),
                _ => "won".to_owned(),
            };
            let better = self.game.describe(&better);
            self.say(format!("{} This would have {result}: {better}.", styled(BAD, "A mistake.")))?;
        }
        self.history.push((self.game.length(), self.side));
        self.game.play(played)?;
        self.engine_moves()
    }

    /// Lets the engine move for as long as it is its turn, and shows what is left.
    fn engine_moves(&mut self) -> Result<()> {
        while self.game.turn() != self.side && !self.game.is_repeating() {
            self.out.flush()?;
            let Some(played) = self.game.reply()? else { break };
            self.say(format!("Engine: {}.", self.game.describe(&played)))?;
            self.game.play(&played)?;
        }
        self.show()?;
        if self.end_if_over()? {
            return Ok(());
        }
        if self.game.turn() != self.side {
            self.over = true;
            self.say(format!("The engine can keep the turn for ever. {}{}", styled(STRONG, "A draw."), self.retry()))?;
        } else if self.game.points().is_none() && self.game.winner()?.is_none() {
            self.say("With best play this is a draw. `quit` takes it.")?;
        }
        Ok(())
    }

    fn retry(&self) -> &'static str {
        if self.history.is_empty() { "" } else { " Type `undo` to try again, or Enter to leave." }
    }

    /// Announces the result if no move is left, and says whether that is so.
    fn end_if_over(&mut self) -> Result<bool> {
        self.over = self.game.moves(1)?.is_empty();
        if !self.over {
            return Ok(false);
        }
        let cause = match self.game.turn() == self.side {
            _ if self.game.position().ending().is_some() || self.game.points().is_some() => "The game is over.",
            true => "You have no move.",
            false => "The engine has no move.",
        };
        let by = self.game.margin()?.map(|margin| format!(" by {}", points(margin))).unwrap_or_default();
        let result = match self.game.winner()? {
            Some(side) if side == self.side => {
                self.history.clear();
                styled(GOOD, format_args!("You win{by}!"))
            }
            Some(_) => styled(BAD, format_args!("The engine wins{by}.")),
            None => styled(STRONG, "A draw."),
        };
        self.say(format!("{cause} {result}{}", self.retry()))?;
        Ok(true)
    }
}
