//! An optimiser of expressions. One of its rewrites, three nodes deep, is wrong for one constant.

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "gainsay", derive(gainsay::Generate))]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Expr {
    Number(u32),
    Variable(u8),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "gainsay", derive(gainsay::Generate))]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Less,
}

use Expr::{Binary, If, Not, Number, Variable};
use Operator::{Add, And, Divide, Less, Multiply, Or, ShiftLeft, ShiftRight, Subtract, Xor};

pub fn check(expr: Expr) {
    assert_eq!(evaluate(&optimise(&expr)), evaluate(&expr));
}

fn evaluate(expr: &Expr) -> u32 {
    match expr {
        Number(value) => *value,
        Variable(name) => (u32::from(*name) + 1).wrapping_mul(0x9e37_79b9),
        Not(inner) => !evaluate(inner),
        Binary(operator, left, right) => apply(*operator, evaluate(left), evaluate(right)),
        If(test, yes, no) => evaluate(if evaluate(test) != 0 { yes } else { no }),
    }
}

fn apply(operator: Operator, a: u32, b: u32) -> u32 {
    match operator {
        Add => a.wrapping_add(b),
        Subtract => a.wrapping_sub(b),
        Multiply => a.wrapping_mul(b),
        Divide => a.checked_div(b).unwrap_or(0),
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        ShiftLeft => a.wrapping_shl(b),
        ShiftRight => a.wrapping_shr(b),
        Less => u32::from(a < b),
    }
}

fn optimise(expr: &Expr) -> Expr {
    let inner = |expr| Box::new(optimise(expr));
    match expr {
        Number(_) | Variable(_) => expr.clone(),
        Not(operand) => match optimise(operand) {
            Not(twice) => *twice,
            Number(value) => Number(!value),
            other => Not(Box::new(other)),
        },
        If(test, yes, no) => match optimise(test) {
            Number(value) => optimise(if value != 0 { yes } else { no }),
            test => If(Box::new(test), inner(yes), inner(no)),
        },
        Binary(operator, left, right) => rewrite(*operator, optimise(left), optimise(right)),
    }
}

fn rewrite(operator: Operator, left: Expr, right: Expr) -> Expr {
    let binary = |operator, left, right| Binary(operator, Box::new(left), Box::new(right));
    match (operator, left, right) {
        (_, Number(a), Number(b)) => Number(apply(operator, a, b)),
        (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, same, Number(0)) => same,
        (Multiply | Divide, same, Number(1)) | (And, same, Number(u32::MAX)) => same,
        (Multiply, left, Number(factor)) if factor.is_power_of_two() => {
            binary(ShiftLeft, left, Number(factor.ilog2()))
        }
        (Subtract | Xor | Less, left, right) if left == right => Number(0),
        (And, Binary(ShiftRight, shifted, distance), Number(0x00ff_ff00)) => {
            match (*shifted, *distance) {
                // The bug: the two shifts do cancel, but they have cleared the high bits of the mask.
                (Binary(ShiftLeft, value, back), Number(12)) if *back == Number(12) => {
                    binary(And, *value, Number(0x00ff_ff00))
                }
                (shifted, distance) => {
                    binary(And, binary(ShiftRight, shifted, distance), Number(0x00ff_ff00))
                }
            }
        }
        (_, left, right) => binary(operator, left, right),
    }
}
