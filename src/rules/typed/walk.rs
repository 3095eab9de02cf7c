//! Ways to go through the typed form.

use super::form::*;
use super::types::Type;

/// The variable in which a place lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Root {
    Variable(VariableId),
    Global(GlobalId),
}

/// Defines the methods that list what is directly inside a node, once for shared and once for unique access.
macro_rules! accessors {
    ($operands:ident $expressions:ident $blocks:ident $($unique:ident)?) => {
        impl Parts {
            pub(crate) fn $operands(& $($unique)? self) -> Vec<& $($unique)? Expression> {
                match self {
                    Self::One(one) | Self::Spread(one) => vec![one],
                    Self::Listed(parts) => Vec::from_iter(parts),
                }
            }
        }

        impl Expression {
            pub(crate) fn $operands(& $($unique)? self) -> Vec<& $($unique)? Expression> {
                use Term::*;
                let mut all: Vec<& $($unique)? Expression> = Vec::new();
                match & $($unique)? self.term {
                    Integer(_) | Text(_) | None | Variable(_) | Global(_) => {}
                    Unary(_, one) | Field(one, _) | Convert(one) => all.push(one),
                    Binary(_, left, right) | Compare(_, left, right) | And(left, right) | Or(left, right)
                    | Repeat(left, right) | Index(left, right) | Contains(left, right) => {
                        all.push(left);
                        all.push(right);
                    }
                    Choice(test, then, otherwise) => {
                        all.push(test);
                        all.push(then);
                        all.push(otherwise);
                    }
                    Tuple(items) | State(items) | Call(_, items) => all.extend(items),
                    Build(pieces) => {
                        for Piece::Item(piece) | Piece::Items(piece) in pieces {
                            all.push(piece);
                        }
                    }
                    Slice(items, start, stop) => {
                        all.push(items);
                        for bound in [start, stop].into_iter().flatten() {
                            all.push(bound);
                        }
                    }
                    Move(made) => {
                        all.extend(& $($unique)? made.points);
                        match & $($unique)? made.target {
                            Target::Parts(parts) => all.extend(parts.$operands()),
                            Target::Ending(outcome) => all.push(outcome),
                            Target::Stop => {}
                        }
                    }
                    Read(reader, _) => {
                        if let Reader::List(count) | Reader::Pairs(count) = & $($unique)? **reader {
                            all.push(count);
                        }
                    }
                    Ask(question) => {
                        all.extend(question.parts.$operands());
                        all.push(& $($unique)? question.player);
                        all.push(& $($unique)? question.misere);
                    }
                }
                all
            }
        }

        impl Statement {
            /// Its own expressions, a target first, and not those of its blocks.
            pub(crate) fn $expressions(& $($unique)? self) -> Vec<& $($unique)? Expression> {
                use Action::*;
                use self::Change::{Clear, Extend, Insert, Push, Remove, Reverse, Sort};
                match & $($unique)? self.action {
                    Assign(place, value) | Change(place, Push(value) | Extend(value) | Remove(value)) => {
                        vec![place, value]
                    }
                    Change(place, Insert(index, item)) => vec![place, index, item],
                    Change(one, Sort | Reverse | Clear) | Evaluate(one) | If(one, ..) | While(_, one, _)
                    | For(_, _, Source::Items(one), _) | Return(one) | Yield(one) => vec![one],
                    For(_, _, Source::Range(start, stop, step), _) => vec![start, stop, step],
                    Print(pieces) => Vec::from_iter(pieces),
                    Block(..) | Break(_) | Continue(_) | Forget | Fail(_) => Vec::new(),
                }
            }

            pub(crate) fn $blocks(& $($unique)? self) -> Vec<& $($unique)? Vec<Statement>> {
                match & $($unique)? self.action {
                    Action::If(_, then, otherwise) => vec![then, otherwise],
                    Action::While(.., body) | Action::For(.., body) | Action::Block(_, body) => vec![body],
                    _ => Vec::new(),
                }
            }
        }
    };
}

accessors!(operands expressions blocks);
accessors!(operands_mut expressions_mut blocks_mut mut);

impl Expression {
    /// Visits it and all that is inside it.
    pub(crate) fn each(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        self.operands().into_iter().for_each(|operand| operand.each(visit));
    }

    /// Visits the operands first.
    pub(crate) fn each_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        self.operands_mut().into_iter().for_each(|operand| operand.each_mut(visit));
        visit(self);
    }

    pub(crate) fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().into_iter().any(|operand| operand.any(test))
    }

    /// The variable that it is.
    pub(crate) fn as_root(&self) -> Option<Root> {
        match self.term {
            Term::Variable(variable) => Some(Root::Variable(variable)),
            Term::Global(global) => Some(Root::Global(global)),
            _ => None,
        }
    }

    pub(crate) fn mentions(&self, root: Root) -> bool {
        self.any(&|inner| inner.as_root() == Some(root))
    }

    /// If it is a place, its variable and how many indices and fields lead there.
    pub(crate) fn place(&self) -> Option<(Root, usize)> {
        match &self.term {
            Term::Index(container, _) | Term::Field(container, _) => {
                container.place().map(|(root, depth)| (root, depth + 1))
            }
            Term::Convert(inner) => match (&inner.ty, &self.ty) {
                (Type::Optional(_), _) | (Type::Sequence(..), Type::Sequence(..)) => inner.place(),
                _ => None,
            },
            _ => self.as_root().map(|root| (root, 0)),
        }
    }
}

impl Statement {
    /// Whether control never goes on to the next statement, as far as its last actions show.
    pub(crate) fn leaves(&self) -> bool {
        match &self.action {
            Action::Break(_) | Action::Continue(_) | Action::Return(_) | Action::Fail(_) => true,
            Action::If(_, then, otherwise) => {
                [then, otherwise].iter().all(|block| block.last().is_some_and(Self::leaves))
            }
            _ => false,
        }
    }
}

/// Visits the statements of a block and of the blocks inside it.
pub(crate) fn each_statement<'b>(block: &'b [Statement], visit: &mut dyn FnMut(&'b Statement)) {
    for statement in block {
        visit(statement);
        statement.blocks().into_iter().for_each(|inner| each_statement(inner, visit));
    }
}

pub(crate) fn each_statement_mut(block: &mut [Statement], visit: &mut dyn FnMut(&mut Statement)) {
    for statement in block {
        visit(statement);
        statement.blocks_mut().into_iter().for_each(|inner| each_statement_mut(inner, visit));
    }
}

pub(crate) fn any_statement(block: &[Statement], test: &dyn Fn(&Statement) -> bool) -> bool {
    block.iter().any(|statement| test(statement) || statement.blocks().iter().any(|inner| any_statement(inner, test)))
}

pub(crate) fn each_expression(block: &[Statement], visit: &mut dyn FnMut(&Expression)) {
    each_statement(block, &mut |statement| statement.expressions().into_iter().for_each(|each| each.each(visit)));
}

pub(crate) fn each_expression_mut(block: &mut [Statement], visit: &mut dyn FnMut(&mut Expression)) {
    each_statement_mut(block, &mut |statement| {
        statement.expressions_mut().into_iter().for_each(|each| each.each_mut(visit));
    });
}

/// How often a block names a variable, as a target or as a value.
pub(crate) fn count_mentions(block: &[Statement], root: Root) -> usize {
    let mut count = 0;
    each_expression(block, &mut |each| count += usize::from(each.as_root() == Some(root)));
    count
}
