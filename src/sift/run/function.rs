//! Functions and totals. One that has no answer, such as a division by zero, makes its clause fail.

use std::cmp::Ordering;

use crate::sift::lang::clause::{Function, Total};
use crate::sift::value::{Symbols, Val, Value};

/// The result, and how many values' worth of memory it may take to keep.
pub fn apply(function: Function, args: &[Val], symbols: &Symbols) -> (Option<Val>, u64) {
    let result = match (function, args) {
        (Function::Same, _) => return (args.first().copied(), 0),
        (Function::Min, _) => return (extreme(args, Ordering::Less, symbols), 0),
        (Function::Max, _) => return (extreme(args, Ordering::Greater, symbols), 0),
        (Function::Str, _) => Some(args.iter().map(|&arg| symbols.show(arg)).collect::<String>().into()),
        (Function::Subtract, &[only]) => arithmetic(function, &Value::Int(0), &symbols.value(only)),
        _ => {
            let mut values = args.iter().map(|&arg| symbols.value(arg));
            let first = values.next().filter(|first| first.number().is_some());
            first.and_then(|first| values.try_fold(first.into_owned(), |a, b| arithmetic(function, &a, &b)))
        }
    };
    let size = match &result {
        Some(Value::Text(text)) => 1 + text.len() as u64 / 8,
        Some(Value::Decimal(_)) => 1,
        _ => 0,
    };
    (result.map(|value| symbols.labelled(symbols.share(&value))), size)
}

fn extreme(args: &[Val], side: Ordering, symbols: &Symbols) -> Option<Val> {
    args.iter().try_fold(*args.first()?, |best, &arg| Some(if symbols.order(arg, best)? == side { arg } else { best }))
}

/// As in Clojure, `quot` rounds toward zero and `mod` has the sign of the divisor.
fn arithmetic(function: Function, a: &Value, b: &Value) -> Option<Value> {
    if let (&Value::Int(a), &Value::Int(b)) = (a, b) {
        let whole = match function {
            Function::Add => a.checked_add(b),
            Function::Subtract => a.checked_sub(b),
            Function::Multiply => a.checked_mul(b),
            Function::Quot => a.checked_div(b),
            _ => a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }),
        };
        return whole.map(Value::Int);
    }
    let (a, b) = (a.number()?, b.number()?);
    let result = match function {
        Function::Add => a + b,
        Function::Subtract => a - b,
        Function::Multiply => a * b,
        Function::Quot => (a / b).trunc(),
        _ => a - b * (a / b).floor(),
    };
    result.is_finite().then_some(Value::Decimal(result))
}

/// `sum` passes over what is no number. `min` and `max` take the numbers if there are any, and otherwise the text.
pub fn total(total: Total, values: impl ExactSizeIterator<Item = Val>, symbols: &Symbols) -> Option<Val> {
    if total == Total::Count {
        return Some(Val::int(values.len() as i64));
    }
    let (mut numbers, mut text): (Vec<Val>, Vec<Val>) =
        values.partition(|&value| symbols.value(value).number().is_some());
    if total == Total::Sum {
        // Decimals are added in order of size, so that the order of the rows cannot change the rounding.
        if numbers.iter().any(|number| number.as_int().is_none()) {
            numbers.sort_by(|&a, &b| symbols.order(a, b).unwrap_or(Ordering::Equal));
        }
        numbers.insert(0, Val::int(0));
        return apply(Function::Add, &numbers, symbols).0;
    }
    text.retain(|value| value.as_attr().is_some());
    let side = if total == Total::Min { Ordering::Less } else { Ordering::Greater };
    extreme(if numbers.is_empty() { &text } else { &numbers }, side, symbols)
}
