use pbt::Generate;

#[derive(Debug, Generate)]
pub struct Order {
    pub price: Cents,
}

#[derive(Debug, Generate)]
pub struct Cents(pub u8);

#[derive(Debug, Generate)]
pub struct Secret {
    pub(crate) key: u8,
}

#[derive(Debug, Generate)]
#[non_exhaustive]
pub struct Open {
    pub size: u8,
}

#[derive(Debug, Generate)]
#[non_exhaustive]
pub enum Event {
    Start(u8),
    #[non_exhaustive]
    Stop {},
}

pub use hidden::{Basket, Label};

mod hidden {
    #[derive(Debug, pbt::Generate)]
    pub struct Basket {
        pub label: Label,
    }

    #[derive(Debug, pbt::Generate)]
    pub struct Label(pub u8);
}

pub fn stop() -> Event {
    Event::Stop {}
}
