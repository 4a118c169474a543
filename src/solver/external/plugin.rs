//! A plug-in, as ninebench sees it: a [host](super::host) process that takes whole batches.

use std::time::{Duration, Instant};

use bytemuck::Zeroable;

use super::mailbox::{self, Request, Slot};
use super::process::{Launcher, Process};
use super::protocol::set_calls;
use super::{Clock, DEFAULT_TIMEOUT, External, Observed, START_UP, Timed};
use crate::base::error::Result;
use crate::grid::{Grid, GridList, GridMut, GridRef, Shape};
use crate::solver::{Answer, Limits, Stop, Timing};
use crate::sys::shared_file::SharedFile;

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
}

impl Hosted {
    pub(crate) fn start(launcher: Launcher, limits: &Limits) -> Result<Self> {
        let (host, trivial) = Host::start(&launcher, limits)?;
        let only_counts = trivial.solutions > 0 && !has_grid(&trivial);
        Ok(Self { launcher, host: Some(host), only_counts })
    }

    /// Calls the function once for each slot, in a new host after every fault. Returns the calls,
    /// and the time that they took together.
    fn call_each(
        &mut self,
        mut slots: &mut [Slot],
        limits: &Limits,
        clock: Clock,
    ) -> (Vec<Call>, Duration) {
        let (mut calls, mut total) = (Vec::with_capacity(slots.len()), Duration::ZERO);
        while !slots.is_empty() {
            let count = slots.len().min(mailbox::CAPACITY);
            let request = Request { count, limit: limits.solutions as usize, clock };
            let reply = self.request(&request, slots, limits);
            let done = reply.answered + usize::from(reply.stopped.is_some());
            let stopped = |index| reply.stopped.filter(|_| index == reply.answered);
            calls.extend(
                (0..done).map(|index| Call { slot: slots[index], stopped: stopped(index) }),
            );
            total += reply.time;
            slots = &mut slots[done..];
        }
        (calls, total)
    }

    fn request(&mut self, request: &Request, slots: &mut [Slot], limits: &Limits) -> Reply {
        let mut host = match self.take_host(limits) {
            Ok(host) => host,
            Err(stop) => return Reply::refused(stop),
        };
        let reply = host.serve(request, slots, limits.timeout.unwrap_or(DEFAULT_TIMEOUT));
        match reply.stopped {
            Some(stop) => host.process.give_up(stop),
            None => self.host = Some(host),
        }
        reply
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
        let (fetches, _) = self.call_each(&mut slots, &first_only, Clock::WholeBatch);
        for (call, fetch) in solved.into_iter().zip(fetches) {
            call.stopped = fetch.stopped;
            if has_grid(&fetch.slot) {
                call.slot.solution = fetch.slot.solution;
            }
        }
    }

    fn answer(&self, call: &Call, mut grid: GridMut<'_>, limits: &Limits) -> Answer {
        let Call { slot, stopped } = call;
        let time = Some(Duration::from_nanos(slot.ns));
        if let Some(stop) = *stopped {
            return Answer { time, ..Answer::stopped(stop) };
        }
        let mut answer = Answer { time, ..Answer::found(slot.solutions.min(limits.solutions)) };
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
        let (mut calls, time) = self.call_each(&mut slots, limits, clock);
        if limits.solutions > 1 && !self.only_counts {
            self.fetch_solutions(&mut calls, limits);
        }
        let answers = calls.iter().zip(grids.iter_mut());
        let answers = answers.map(|(call, grid)| self.answer(call, grid, limits)).collect();
        Timed { answers, time, ..Timed::default() }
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
struct Reply {
    answered: usize,
    /// What became of the slot after those, if the request did not reach its end.
    stopped: Option<Stop>,
    time: Duration,
}

impl Reply {
    fn refused(stop: Stop) -> Self {
        Self { answered: 0, stopped: Some(stop), time: Duration::ZERO }
    }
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
        match host.serve(&request, &mut slots, START_UP).stopped {
            Some(stop) => Err(host.process.failed_start(stop)),
            None => Ok((host, slots[0])),
        }
    }

    /// Waits for as long as no one puzzle takes more than `patience`.
    fn serve(&mut self, request: &Request, slots: &mut [Slot], patience: Duration) -> Reply {
        let (mailbox, slots) = (&self.mailbox, &mut slots[..request.count]);
        let answered = || {
            let mut count = [0; 8];
            mailbox.read(0, &mut count).map_or(0, |()| u64::from_ne_bytes(count) as usize)
        };
        let posted = mailbox.write(mailbox::SLOTS_OFFSET, bytemuck::cast_slice(slots));
        if posted.and_then(|()| mailbox.write(0, &[0; 8])).is_err() {
            return Reply::refused(Stop::Crashed);
        }

        let started = Instant::now();
        let (mut seen, mut seen_at) = (0, started);
        self.process.send(request.to_line());
        let line = self.process.line_while(patience, |_| {
            let now = answered();
            if now != seen {
                seen_at = Instant::now();
            }
            std::mem::replace(&mut seen, now) != now
        });
        let time = line.and_then(|line| {
            let ns = str::from_utf8(&line).ok().and_then(|ns| ns.parse().ok());
            ns.map(Duration::from_nanos).ok_or(Stop::Garbled)
        });
        let reply = match time {
            Ok(time) => Reply { answered: slots.len(), stopped: None, time },
            Err(stop) => {
                // A host that ran out of time may have moved on to a blameless puzzle since.
                let answered = if stop == Stop::Timeout { seen } else { answered() };
                let answered = answered.min(slots.len() - 1);
                Reply { answered, stopped: Some(stop), time: started.elapsed() }
            }
        };
        if mailbox.read(mailbox::SLOTS_OFFSET, bytemuck::cast_slice_mut(slots)).is_err() {
            return Reply::refused(Stop::Crashed);
        }
        if let Some(stopped) = slots.get_mut(reply.answered) {
            stopped.ns = seen_at.elapsed().as_nanos() as u64;
        }
        reply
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
