//! The logic of the headers that put quadspark into an engine, kept here so that tests reach it without one.

pub(crate) mod cocos;
