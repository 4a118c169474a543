//! What has come from a child so far.

/// The two streams that a child writes.
#[derive(Default)]
pub(crate) struct Received {
    pub(crate) output: Inbox,
    pub(crate) errors: Inbox,
}

#[derive(Default)]
pub(crate) struct Inbox {
    /// The reader takes these out as it uses them.
    pub(crate) bytes: Vec<u8>,
    pub(crate) has_ended: bool,
}

impl Inbox {
    /// Adds what one read gave, which is nothing at the end of the stream.
    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.has_ended |= bytes.is_empty();
    }
}
