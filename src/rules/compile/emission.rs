//! Hands the moves that `moves` gives straight to the search.

use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_text_size::Ranged;

use super::compiler::Compiler;
use super::effects::Mutation;
use super::iteration::Item;
use crate::rules::code::{Instruction, Part};
use crate::rules::library::{Builtin, Member};
use crate::theory::Result;

impl<'a> Compiler<'a> {
    /// Emits one move.
    pub(super) fn emit(&mut self, position: &'a Expr) -> Result<()> {
        if let Expr::If(choice) = position {
            return self.choose(choice, Self::emit);
        }
        let (points, then) = match self.plain_call(position)? {
            Some((Member::Builtin(Builtin::Gain), [points, then])) => (Some(self.integer(points)?), then),
            _ => (None, position),
        };
        let (again, then) = match self.plain_call(then)? {
            Some((Member::Builtin(Builtin::Again), [then])) => (true, then),
            _ => (false, then),
        };
        let parts = match self.plain_call(then)? {
            Some((Member::Builtin(Builtin::Split), parts)) => parts,
            _ => std::slice::from_ref(then),
        };
        let part = |part: &'a Expr| match part {
            Expr::Tuple(tuple) if !tuple.elts.iter().any(Expr::is_starred_expr) => {
                Ok(Part::Fields(self.expressions(&tuple.elts)?.into()))
            }
            _ => self.expression(part).map(Part::Whole),
        };
        let parts = parts.iter().map(part).collect::<Result<_>>()?;
        self.at(position, |this| this.function.push(Instruction::Emit { points, again, parts }));
        Ok(())
    }

    /// Emits each of `moves`, where possible without building the collection.
    pub(super) fn emit_all(&mut self, moves: &'a Expr) -> Result<()> {
        match moves {
            _ if self.may_change_its_items(moves)? => self.emit_each(moves),
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.comprehension(generators, &mut |this| this.emit(elt))
            }
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                elts.iter().try_for_each(|item| match item {
                    Expr::Starred(spread) => self.emit_all(&spread.value),
                    _ => self.emit(item),
                })
            }
            Expr::BinOp(sum) if is_list(moves) => self.emit_all(&sum.left).and_then(|()| self.emit_all(&sum.right)),
            Expr::If(choice) => self.choose(choice, Self::emit_all),
            _ => {
                if let Some((Member::Builtin(Builtin::List | Builtin::Tuple), [items])) = self.plain_call(moves)? {
                    return self.emit_all(items);
                }
                if let Expr::Call(call) = moves
                    && self.inline(call, None)?
                {
                    return Ok(());
                }
                self.emit_each(moves)
            }
        }
    }

    fn emit_each(&mut self, moves: &'a Expr) -> Result<()> {
        self.each(moves, &mut |this, item| {
            let part = match item {
                Item::One(whole) => Part::Whole(whole),
                Item::Many(fields) => Part::Fields(fields.into_iter().map(|field| this.built(field)).collect()),
            };
            let emit = Instruction::Emit { points: None, again: false, parts: [part].into() };
            this.at(moves, |this| this.function.push(emit));
            Ok(())
        })
    }

    /// Whether building this collection may change a list that is in it already. Its items are then final only once
    /// it is whole.
    fn may_change_its_items(&self, moves: &'a Expr) -> Result<bool> {
        let is_settled = match moves {
            Expr::ListComp(list) => self.is_fresh(&list.elt)?,
            Expr::List(_) | Expr::Tuple(_) => self.is_fresh(moves)?,
            Expr::BinOp(_) => false,
            _ => !matches!(self.plain_call(moves)?, Some((Member::Builtin(Builtin::List | Builtin::Tuple), _))),
        };
        let own = Some(self.function.code.span);
        let may_run = |change: &Mutation| {
            moves.range().contains_range(change.span) || (change.within.is_some() && change.within != own)
        };
        Ok(!is_settled && self.rule.mutations.iter().any(may_run))
    }

    /// Whether this value, by its form, holds nothing that other code could change.
    fn is_fresh(&self, value: &'a Expr) -> Result<bool> {
        let items = match value {
            Expr::BinOp(binary) => {
                let joins = matches!(binary.op, Operator::Add | Operator::Mult | Operator::BitOr);
                return Ok(!joins || (binary.op == Operator::Add && binary.right.is_number_literal_expr()));
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => &elts[..],
            _ => match self.plain_call(value)? {
                Some((Member::Builtin(Builtin::Split | Builtin::Gain | Builtin::Again), items)) => items,
                _ => return Ok(value.is_literal_expr() || value.is_unary_op_expr()),
            },
        };
        items.iter().try_fold(true, |is_fresh, item| Ok(is_fresh && self.is_fresh(item)?))
    }
}

/// Whether this is a list display, a list comprehension or a concatenation of them.
fn is_list(expression: &Expr) -> bool {
    match expression {
        Expr::BinOp(sum) => sum.op == Operator::Add && is_list(&sum.right) && is_list(&sum.left),
        _ => matches!(expression, Expr::List(_) | Expr::ListComp(_)),
    }
}
