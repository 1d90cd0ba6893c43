//! Each function has one mutant.

pub struct Ticket;

pub fn ticket() -> Ticket {
    Ticket
}

pub fn is_ready() -> bool {
    true
}

pub fn is_open() -> bool {
    true
}

pub fn is_safe() -> bool {
    true
}

pub fn is_lucky() -> bool {
    true
}

pub fn is_shared() -> bool {
    true
}

pub fn is_unused() -> bool {
    true
}
