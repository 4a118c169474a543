//! A plug-in, as ninebench sees it: a [host](super::host) process that takes whole batches.

use std::time::Duration;

use bytemuck::Zeroable;

use super::mailbox::{self, Request, Slot};
use super::process::{Launcher, Process};
use super::protocol::set_calls;
use super::{Clock, DEFAULT_TIMEOUT, External, Observed, START_UP, Timed};
use crate::base::error::Result;
use crate::grid::{Grid, GridList, GridMut, GridRef, Shape};
use crate::solver::{Answer, Limits, Stop, Timing};
use crate::sys::shared_file::SharedFile;
use crate::sys::stopwatch::{Lap, OwnTime};

pub(crate) struct Hosted {
    launcher: Launcher,
    /// `None` after a fault, until the next puzzle starts another.
    host: Option<Host>,
    /// Whether the function counted the trivial puzzle's solution without writing it.
    only_counts: bool,
}

struct Host {
    process: Process,
    mailbox: SharedFile,
}

/// A call of the function, and why it did not return, if it did not.
struct Call {
    slot: Slot,
    stopped: Option<Stop>,
    time: OwnTime,
}

impl Hosted {
    pub(crate) fn start(launcher: Launcher, limits: &Limits) -> Result<Self> {
        let (host, trivial) = Host::start(&launcher, limits)?;
        let only_counts = trivial.solutions > 0 && !has_grid(&trivial);
        Ok(Self { launcher, host: Some(host), only_counts })
    }

    /// Calls the function once for each slot, in a new host after every fault.
    fn call_each(&mut self, slots: &mut [Slot], limits: &Limits, clock: Clock) -> Vec<Call> {
        let mut calls = Vec::with_capacity(slots.len());
        while calls.len() < slots.len() {
            let rest = &mut slots[calls.len()..];
            let count = rest.len().min(mailbox::CAPACITY);
            let request = Request { count, limit: limits.solutions as usize, clock };
            calls.extend(self.request(&request, rest, limits));
        }
        calls
    }

    /// Returns the calls up to the first fault, and that one.
    fn request(&mut self, request: &Request, slots: &mut [Slot], limits: &Limits) -> Vec<Call> {
        let mut host = match self.take_host(limits) {
            Ok(host) => host,
            Err(stop) => {
                return vec![Call {
                    slot: slots[0],
                    stopped: Some(stop),
                    time: OwnTime::default(),
                }];
            }
        };
        let HostState { answered, stopped } =
            host.serve(request, slots, limits.timeout.unwrap_or(DEFAULT_TIMEOUT));
        let called = &slots[..answered + usize::from(stopped.is_some())];
        let laps: Vec<Lap> = called.iter().map(|slot| slot.lap.into()).collect();
        let times = host.process.child.clock.own_times(&laps);
        match stopped {
            Some(stop) => host.process.give_up(stop),
            None => self.host = Some(host),
        }
        let call = |(index, (&slot, time))| Call {
            slot,
            stopped: stopped.filter(|_| index == answered),
            time,
        };
        called.iter().zip(times).enumerate().map(call).collect()
    }

    /// The running host, or else a new one.
    fn take_host(&mut self, limits: &Limits) -> Result<Host, Stop> {
        if limits.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if let Some(host) = self.host.take() {
            return Ok(host);
        }
        let (host, _) = Host::start(&self.launcher, limits)
            .map_err(|error| self.launcher.failed_restart(error, limits))?;
        host.process.child.join_our_core();
        Ok(host)
    }

    /// Many functions fill in the solution only at a limit of 1. These calls are on no clock.
    fn fetch_solutions(&mut self, calls: &mut [Call], limits: &Limits) {
        let is_solved = |call: &&mut Call| call.stopped.is_none() && call.slot.solutions > 0;
        let solved: Vec<&mut Call> = calls.iter_mut().filter(is_solved).collect();
        let mut slots: Vec<Slot> = solved.iter().map(|call| call.slot).collect();
        let first_only = Limits { solutions: 1, ..limits.clone() };
        let fetches = self.call_each(&mut slots, &first_only, Clock::WholeBatch);
        for (call, fetch) in solved.into_iter().zip(fetches) {
            call.stopped = fetch.stopped;
            if has_grid(&fetch.slot) {
                call.slot.solution = fetch.slot.solution;
            }
        }
    }

    fn answer(&self, call: &Call, mut grid: GridMut<'_>, limits: &Limits) -> Answer {
        let Call { slot, stopped, .. } = call;
        if let Some(stop) = *stopped {
            return Answer::stopped(stop);
        }
        let mut answer = Answer::found(slot.solutions.min(limits.solutions));
        set_calls(&mut answer, slot.guesses);
        answer.is_count_only = self.only_counts && !has_grid(slot);
        if answer.solutions > 0 && !answer.is_count_only {
            for (cell, symbol) in grid.cells_mut().iter_mut().zip(slot.solution) {
                *cell = if symbol.is_ascii_digit() { symbol - b'0' } else { 0 };
            }
        }
        answer
    }
}

impl External for Hosted {
    fn timing(&self) -> Timing {
        Timing::Hosted
    }

    fn solve(&mut self, grids: &mut GridList, limits: &Limits, clock: Clock) -> Timed {
        let mut slots: Vec<Slot> = grids.iter().map(slot_for).collect();
        let mut calls = self.call_each(&mut slots, limits, clock);
        if limits.solutions > 1 && !self.only_counts {
            self.fetch_solutions(&mut calls, limits);
        }
        let answers = calls.iter().zip(grids.iter_mut());
        let answers = answers.map(|(call, grid)| self.answer(call, grid, limits)).collect();
        let times: Vec<OwnTime> = calls.iter().map(|call| call.time).collect();
        Timed { answers, total: times.iter().copied().sum(), times, ..Timed::default() }
    }

    fn restart(&mut self, limits: &Limits) {
        self.host = None;
        self.host = Host::start(&self.launcher, limits).ok().map(|(host, _)| host);
    }

    fn join_our_core(&mut self) {
        if let Some(host) = &self.host {
            host.process.child.join_our_core();
        }
    }

    fn finish(&mut self) -> Observed {
        self.host = None;
        self.launcher.observed().clone()
    }
}

/// How far a request got.
struct HostState {
    answered: usize,
    /// What became of the slot after those, if the request did not reach its end.
    stopped: Option<Stop>,
}

impl Host {
    /// Starts a host, and has it answer a trivial puzzle, which keeps its start-up off the clock.
    fn start(launcher: &Launcher, limits: &Limits) -> Result<(Self, Slot)> {
        // The name is not needed once the host has answered, and so has the file open.
        let (mailbox, name) = SharedFile::create(mailbox::SIZE)
            .map_err(|error| launcher.failure(format!("cannot share memory with it: {error}")))?;
        let process = launcher
            .spawn_with(limits, |command| _ = command.env(mailbox::PATH_VARIABLE, name.as_ref()))?;
        let mut host = Self { process, mailbox };

        let mut slots = [slot_for(Grid::trivial(Shape::NINE).view())];
        let request = Request { count: 1, limit: 1, clock: Clock::WholeBatch };
        if let Some(stop) = host.serve(&request, &mut slots, START_UP).stopped {
            return Err(host.process.failed_start(stop));
        }
        host.process.child.clock.skip_start_up();
        Ok((host, slots[0]))
    }

    /// Waits for as long as no one puzzle takes more than `patience` of its own time.
    fn serve(&mut self, request: &Request, slots: &mut [Slot], patience: Duration) -> HostState {
        const BROKEN_MAILBOX: HostState = HostState { answered: 0, stopped: Some(Stop::Crashed) };
        let (mailbox, slots) = (&self.mailbox, &mut slots[..request.count]);
        let answered = || {
            let mut count = [0; 8];
            mailbox.read(0, &mut count).map_or(0, |()| u64::from_ne_bytes(count) as usize)
        };
        let posted = mailbox.write(mailbox::SLOTS_OFFSET, bytemuck::cast_slice(slots));
        if posted.and_then(|()| mailbox.write(0, &[0; 8])).is_err() {
            return BROKEN_MAILBOX;
        }

        // A call that never returns has no time from the host, so it is timed from here: since the
        // request was sent, and since the host was last seen to advance.
        let (mut seen, mut since_seen) = (0, self.process.child.clock.begin());
        let mut since_sent = since_seen.clone();
        self.process.send(request.to_line());
        let line = self.process.line_while(patience, |child| {
            if std::mem::replace(&mut seen, answered()) != seen {
                since_seen = child.clock.begin();
            }
            since_seen.listen();
            since_sent.listen();
            child.clock.time_left(&since_seen, patience)
        });
        let is_done = |line: Vec<u8>| (line == mailbox::DONE.as_bytes()).then_some(());
        let stopped = line.and_then(|line| is_done(line).ok_or(Stop::Garbled)).err();
        let answered = match stopped {
            None => slots.len(),
            // A host that ran out of time may have moved on to a blameless puzzle since.
            Some(Stop::Timeout) => seen.min(slots.len() - 1),
            Some(_) => answered().min(slots.len() - 1),
        };
        if mailbox.read(mailbox::SLOTS_OFFSET, bytemuck::cast_slice_mut(slots)).is_err() {
            return BROKEN_MAILBOX;
        }
        if let Some(stopped) = slots.get_mut(answered) {
            let since = if request.clock == Clock::EachPuzzle { &since_seen } else { &since_sent };
            stopped.lap = self.process.child.clock.end(since).into();
        }
        HostState { answered, stopped }
    }
}

fn slot_for(puzzle: GridRef<'_>) -> Slot {
    let mut slot = Slot::zeroed();
    for (symbol, &cell) in slot.puzzle.iter_mut().zip(puzzle.cells()) {
        *symbol = if cell == 0 { b'.' } else { b'0' + cell };
    }
    slot
}

fn has_grid(slot: &Slot) -> bool {
    slot.solution.iter().any(u8::is_ascii_digit)
}
