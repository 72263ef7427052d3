//! Functions and totals. One that has no answer, such as a division by zero, makes its clause fail.

use std::cmp::Ordering;

use crate::sift::facts::Facts;
use crate::sift::lang::clause::{Function, Total};
use crate::sift::stamp::{self, SECOND};
use crate::sift::value::{Symbols, Val, Value};

/// Why there is no result.
#[derive(Clone, Copy)]
pub enum Failure {
    NoAnswer,
    /// Arithmetic was given this.
    NotANumber(Val),
}

use Failure::*;

pub fn apply(function: Function, args: &[Val], facts: &Facts) -> Result<Val, Failure> {
    let symbols = &facts.symbols;
    let text = |at: usize| symbols.show(args[at]);
    let value: Value = match function {
        Function::Same => return Ok(args[0]),
        Function::Min | Function::Max | Function::Earliest | Function::Latest => {
            return extreme(function, args, symbols).ok_or(NoAnswer);
        }
        Function::Floor | Function::Ceiling => {
            let horizon = symbols.unlabelled(args[0]).as_attr().and_then(|attr| facts.horizons.get(&attr));
            let forwards = function == Function::Ceiling;
            let bound = horizon.and_then(|horizon| horizon.bound(args[1], args[2], forwards, symbols));
            return Ok(bound.unwrap_or(if forwards { Val::GREATEST } else { Val::LEAST }));
        }
        Function::Str => args.iter().map(|&arg| symbols.show(arg)).collect::<String>().into(),
        Function::LowerCase => text(0).to_lowercase().into(),
        Function::UpperCase => text(0).to_uppercase().into(),
        Function::Includes => text(0).contains(&*text(1)).into(),
        Function::StartsWith => text(0).starts_with(&*text(1)).into(),
        Function::EndsWith => text(0).ends_with(&*text(1)).into(),
        _ if let Some(result) = on_small_numbers(function, args, symbols) => return Ok(symbols.labelled(result)),
        _ => calculate(function, args, symbols)?,
    };
    Ok(symbols.labelled(symbols.share(&value)))
}

/// The commonest sums, without unpacking a value.
#[inline]
fn on_small_numbers(function: Function, args: &[Val], symbols: &Symbols) -> Option<Val> {
    let step = match function {
        Function::Add => i64::checked_add,
        Function::Subtract if args.len() > 1 => i64::checked_sub,
        Function::Multiply => i64::checked_mul,
        _ => return None,
    };
    let number = |arg: Val| symbols.unlabelled(arg).as_int();
    Val::checked_int(args[1..].iter().try_fold(number(args[0])?, |all, &arg| step(all, number(arg)?))?)
}

fn calculate(function: Function, args: &[Val], symbols: &Symbols) -> Result<Value, Failure> {
    let number = |arg: Val| {
        Some(symbols.value(arg).into_owned()).filter(|value| value.number().is_some()).ok_or(NotANumber(arg))
    };
    let moved = |from: Val, by: Val, sign: f64| {
        let seconds = number(by)?.number().unwrap_or_default();
        stamp::later(&symbols.show(from), sign * seconds).map(Value::from).ok_or(NoAnswer)
    };
    let from = |start: i64, only: &Value| arithmetic(function, &Value::Int(start), only).ok_or(NoAnswer);
    match (function, args) {
        (Function::Subtract, &[a, b]) if let Some(later) = symbols.instant(a) => match symbols.instant(b) {
            Some(earlier) => Ok(Value::Decimal((later - earlier) as f64 / SECOND)),
            None => moved(a, b, -1.0),
        },
        (Function::Add, &[a, b] | &[b, a]) if symbols.instant(a).is_some() => moved(a, b, 1.0),
        (Function::Subtract, &[only]) => from(0, &number(only)?),
        (Function::Divide, &[only]) => from(1, &number(only)?),
        (Function::Abs, &[only]) => match number(only)? {
            value if value.number() < Some(0.0) => {
                arithmetic(Function::Subtract, &Value::Int(0), &value).ok_or(NoAnswer)
            }
            value => Ok(value),
        },
        _ => args[1..].iter().try_fold(number(args[0])?, |a, &b| arithmetic(function, &a, &number(b)?).ok_or(NoAnswer)),
    }
}

fn extreme(function: Function, args: &[Val], symbols: &Symbols) -> Option<Val> {
    let side = if matches!(function, Function::Min | Function::Earliest) { Ordering::Less } else { Ordering::Greater };
    let order = |a, b| match function {
        Function::Earliest | Function::Latest => symbols.order(a, b),
        // Two spellings of one instant are told apart, so that the order of the rows cannot choose between them.
        _ => symbols.order_by_value(a, b).map(|order| order.then_with(|| symbols.show(a).cmp(&symbols.show(b)))),
    };
    args.iter().try_fold(*args.first()?, |best, &arg| Some(if order(arg, best)? == side { arg } else { best }))
}

/// As in Clojure, `quot` rounds toward zero and `mod` has the sign of the divisor.
fn arithmetic(function: Function, a: &Value, b: &Value) -> Option<Value> {
    if let (Some(x), Some(y)) = (a.whole(), b.whole())
        && (function != Function::Divide || x.checked_rem(y)? == 0)
    {
        let whole = match function {
            Function::Add => x.checked_add(y),
            Function::Subtract => x.checked_sub(y),
            Function::Multiply => x.checked_mul(y),
            Function::Quot | Function::Divide => x.checked_div(y),
            _ => x.checked_rem(y).map(|rest| if rest != 0 && (rest < 0) != (y < 0) { rest + y } else { rest }),
        };
        let may_be_long = matches!(a, Value::Long(_)) || matches!(b, Value::Long(_));
        return whole.map(Value::of_whole).filter(|result| may_be_long || matches!(result, Value::Int(_)));
    }
    let (a, b) = (a.number()?, b.number()?);
    let result = match function {
        Function::Add => a + b,
        Function::Subtract => a - b,
        Function::Multiply => a * b,
        Function::Divide => a / b,
        Function::Quot => (a / b).trunc(),
        _ => a - b * (a / b).floor(),
    };
    result.is_finite().then_some(Value::Decimal(result))
}

/// `sum` passes over what is no number, and gives one such value beside its result. `min` and `max` take the numbers if
/// there are any, then the stamps, and otherwise the text.
pub fn total(total: Total, values: impl ExactSizeIterator<Item = Val>, facts: &Facts) -> (Option<Val>, Option<Val>) {
    let symbols = &facts.symbols;
    if total == Total::Count {
        return (Some(symbols.labelled(Val::int(values.len() as i64))), None);
    }
    let (mut numbers, mut text): (Vec<Val>, Vec<Val>) =
        values.partition(|&value| symbols.value(value).number().is_some());
    let function = match total {
        Total::Min => Function::Min,
        Total::Max => Function::Max,
        Total::Earliest | Total::Latest => {
            numbers.extend(text.iter().filter(|value| value.as_int().is_some()));
            if total == Total::Earliest { Function::Earliest } else { Function::Latest }
        }
        _ => {
            // Decimals are added in order of size, so that the order of the rows cannot change the rounding.
            if numbers.iter().any(|number| number.as_int().is_none()) {
                numbers.sort_by(|&a, &b| symbols.order_by_value(a, b).unwrap_or(Ordering::Equal));
            }
            numbers.insert(0, Val::int(0));
            return (apply(Function::Add, &numbers, facts).ok(), text.first().copied());
        }
    };
    text.retain(|&value| symbols.unlabelled(value).as_attr().is_some());
    if text.iter().any(|&value| symbols.instant(value).is_some()) {
        text.retain(|&value| symbols.instant(value).is_some());
    }
    (extreme(function, if numbers.is_empty() { &text } else { &numbers }, symbols), None)
}
