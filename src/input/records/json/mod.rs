//! JSON, as lines or as a document, and XML, whose elements are read as JSON objects.
//!
//! A record's paths are its columns. In a document, the records are the members of *collections*:
//! lists or objects, wherever they lie, in which some member fits the [`Plan`].

mod document;
pub(crate) mod members;
pub(crate) mod plan;
pub(crate) mod row;
pub(crate) mod scanner;
mod xml;

pub(crate) use document::JsonRecords;
pub(crate) use xml::XmlRecords;
