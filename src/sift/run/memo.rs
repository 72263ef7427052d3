//! Works out the answers of rules on demand. Each answer meets each caller once, and recursion uses no stack.

use std::ops::ControlFlow::Continue;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Flow, Key, Run, fits};
use crate::sift::plan::{Op, Port};
use crate::sift::value::Val;

/// About how many values' worth of memory it takes to keep track of one call or one answer.
const OVERHEAD: u64 = 8;

/// The answers of one procedure for one key.
#[derive(Default)]
struct Memo {
    width: usize,
    len: usize,
    values: Key,
    waiting: SmallVec<[u32; 2]>,
    complete: bool,
}

impl Memo {
    fn row(&self, number: usize) -> &[Val] {
        &self.values[number * self.width..][..self.width]
    }
}

/// A plan that stopped at a recursive call.
struct Waiter {
    step: usize,
    frame: Box<[Val]>,
    source: usize,
    target: usize,
}

enum Task {
    Start { procedure: usize, key: Key, target: usize },
    Resume { waiter: usize, answer: usize },
}

#[derive(Default)]
pub(super) struct Memos {
    all: Vec<Memo>,
    by_call: FxHashMap<(usize, Key), usize>,
    answers: FxHashSet<(usize, Key)>,
    delegated: FxHashSet<(usize, usize, Key)>,
    waiters: Vec<Waiter>,
    tasks: Vec<Task>,
    /// The table that the running procedure answers.
    target: usize,
    spare_frames: Vec<Vec<Val>>,
}

impl Run<'_> {
    /// The table for a call. A new one has its work queued.
    fn table(&mut self, procedure: usize, key: Key) -> usize {
        let Memos { all, by_call, tasks, .. } = &mut self.memos;
        *by_call.entry((procedure, key)).or_insert_with_key(|(_, key)| {
            tasks.push(Task::Start { procedure, key: key.clone(), target: all.len() });
            all.push(Memo { width: self.code.procedures[procedure].width, ..Memo::default() });
            all.len() - 1
        })
    }

    pub(super) fn call(&mut self, at: usize, procedure: usize, key: Key, ports: &[Port], frame: &mut [Val]) -> Flow {
        let (older_tasks, older_tables) = (self.memos.tasks.len(), self.memos.all.len());
        let table = self.table(procedure, key);
        if table == older_tables {
            self.spend(1, 2 * OVERHEAD, at)?;
            self.solve(older_tasks)?;
            self.memos.all[older_tables..].iter_mut().for_each(|table| table.complete = true);
        }
        (0..self.memos.all[table].len).try_for_each(|answer| {
            self.spend(1, 0, at)?;
            self.last_scan = at;
            if fits(ports, self.memos.all[table].row(answer), frame) { self.run(at + 1, frame) } else { Continue(()) }
        })
    }

    /// Does all the work queued above `floor`. What lies below belongs to a caller.
    fn solve(&mut self, floor: usize) -> Flow {
        let (code, caller) = (self.code, self.memos.target);
        let mut frame = self.memos.spare_frames.pop().unwrap_or_default();
        while self.memos.tasks.len() > floor {
            frame.clear();
            let resume_at = match self.memos.tasks.pop() {
                Some(Task::Start { procedure, key, target }) => {
                    let procedure = &code.procedures[procedure];
                    frame.resize(procedure.slots, Val::default());
                    procedure.inputs.iter().zip(key).for_each(|(&slot, value)| frame[slot] = value);
                    self.memos.target = target;
                    procedure.entry
                }
                Some(Task::Resume { waiter, answer }) => {
                    let waiter = &self.memos.waiters[waiter];
                    let Op::Await { ports, .. } = &code.ops[waiter.step] else { continue };
                    frame.extend_from_slice(&waiter.frame);
                    if !fits(ports, self.memos.all[waiter.source].row(answer), &mut frame) {
                        continue;
                    }
                    self.memos.target = waiter.target;
                    waiter.step + 1
                }
                None => break,
            };
            self.run(resume_at, &mut frame)?;
        }
        self.memos.spare_frames.push(frame);
        self.memos.target = caller;
        Continue(())
    }

    pub(super) fn wait(&mut self, at: usize, procedure: usize, key: Key, frame: &[Val]) -> Flow {
        let source = self.table(procedure, key);
        let Memos { all, waiters, tasks, target, .. } = &mut self.memos;
        let (waiter, known) = (waiters.len(), all[source].len);
        waiters.push(Waiter { step: at, frame: frame.into(), source, target: *target });
        all[source].waiting.push(waiter as u32);
        tasks.extend((0..known).map(|answer| Task::Resume { waiter, answer }));
        self.spend(known as u64 + 1, frame.len() as u64 + 2 * OVERHEAD, at)
    }

    pub(super) fn delegate(&mut self, at: usize, procedure: usize, key: Key) -> Flow {
        let Memos { all, by_call, delegated, tasks, target, .. } = &mut self.memos;
        match by_call.get(&(procedure, key.clone())) {
            Some(&table) if table == *target => Continue(()),
            Some(&table) if all[table].complete => {
                (0..all[table].len).try_for_each(|answer| self.answer(at, self.memos.all[table].row(answer).into()))
            }
            _ if delegated.insert((*target, procedure, key.clone())) => {
                tasks.push(Task::Start { procedure, key, target: *target });
                self.spend(1, OVERHEAD, at)
            }
            _ => Continue(()),
        }
    }

    pub(super) fn answer(&mut self, at: usize, row: Key) -> Flow {
        let Memos { all, answers, tasks, target, .. } = &mut self.memos;
        if !answers.insert((*target, row.clone())) {
            return self.spend(1, 0, at);
        }
        let table = &mut all[*target];
        table.values.extend_from_slice(&row);
        tasks.extend(table.waiting.iter().map(|&waiter| Task::Resume { waiter: waiter as usize, answer: table.len }));
        table.len += 1;
        let woken = table.waiting.len() as u64;
        self.spend(woken + 1, row.len() as u64 + OVERHEAD, self.last_scan)
    }
}
