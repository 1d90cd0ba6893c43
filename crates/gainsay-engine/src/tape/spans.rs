//! Spans say which choices belong together: those of one draw, one node of a tree, or one step.

use super::limits::{OuterNode, Stop};
use super::{Label, Tape};
use crate::trace::SpanKind;
use crate::{Item, Site};

/// A node of a tree that is being drawn.
#[derive(Clone, Copy, Debug)]
#[must_use = "pass it to `Tape::leave_node`"]
pub struct Node {
    /// Whether the budget has room for this node to have children.
    pub may_branch: bool,
    parent: OuterNode,
}

impl Node {
    /// Whether it is the first node of its tree.
    #[inline(always)]
    pub fn is_root(&self) -> bool {
        self.parent.is_other_tree
    }
}

impl Tape {
    /// Starts a draw of a value of the type that `label` names.
    #[inline(always)]
    pub fn enter(&mut self, label: Label, site: Site) {
        self.limits.enter_draw();
        if self.limits.budget.depth > self.fast.depth {
            self.check_draw();
        }
        self.open_span(SpanKind::Draw, label, Some(site));
    }

    #[cold]
    fn check_draw(&mut self) {
        self.limits.check_depth();
        if !self.limits.count_draw() {
            self.update_fast_path();
            self.stop(Stop::TooManyChoices);
        }
        if self.limits.budget.depth == 1 {
            self.meter.begin_outermost_draw();
        }
    }

    /// Ends the draw that was entered last.
    #[inline(always)]
    pub fn leave(&mut self) {
        self.limits.budget.depth -= 1;
        self.close_span();
        if self.limits.budget.depth == 0 {
            self.leave_outermost();
        }
    }

    #[inline]
    fn leave_outermost(&mut self) {
        if self.fast.depth == 0 {
            self.meter.end_outermost_draw();
        }
        self.recording.write_journal();
    }

    /// Whether a member that is a single choice may do without a draw of its own, since nothing would
    /// see that. If not, the caller must enter that draw next.
    #[inline(always)]
    pub fn try_skip_draw(&mut self) -> bool {
        if self.limits.budget.depth > 0 && self.limits.budget.depth <= self.fast.depth {
            return true;
        }
        // The case must repeat the same parts as it would without that draw.
        self.input.repeat.overlook_next_span();
        false
    }

    /// Starts a node. Nodes with the same `tree`, one inside the other, share a budget, and a node
    /// of another tree is a root with a smaller budget of its own. Shrinking may put a node in the
    /// place of one around it that has the same `label`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter_node(&mut self, tree: u64, label: Label) -> Node {
        self.open_span(SpanKind::Node, label, None);
        let (may_branch, parent) = self.limits.budget.enter_node(tree, &mut self.input.sampler);
        Node { may_branch, parent }
    }

    /// Ends a node, and makes [`Tape::must_end`] what it was when the node began.
    #[inline(always)]
    pub fn leave_node(&mut self, node: Node) {
        self.limits.budget.leave_node(node.parent);
        self.close_span();
    }

    /// Whether what is drawn by chance has to end: flags are `false`, picks take their fallback,
    /// and lists are as short as they may be.
    #[inline]
    pub fn must_end(&self) -> bool {
        self.limits.budget.must_end
    }

    /// Sets [`Tape::must_end`], and returns what it was. In a node that may not branch, set it for
    /// the parts that recurse and not for the others, or all leaves would look alike.
    #[inline(always)]
    pub fn set_must_end(&mut self, must_end: bool) -> bool {
        let earlier = self.limits.budget.must_end;
        self.limits.budget.must_end = must_end;
        earlier
    }

    /// Groups the following draws, which have test code between them, as one element of a list.
    #[inline(always)]
    pub fn open_step(&mut self, label: Label) {
        self.open_span(SpanKind::Step, label, None);
    }

    /// Ends the step that was opened last.
    #[inline(always)]
    pub fn close_step(&mut self) {
        self.close_span();
    }

    /// Ends a step with its `number`, and returns the number that the script had for it.
    ///
    /// The choice has one possible value, so shrinking leaves it alone and it moves with its step.
    pub fn number_step(&mut self, number: usize) -> Option<usize> {
        if let Some(cursor) = self.input.cursor() {
            while cursor.peek() == Some(Item::Open) {
                cursor.open();
                cursor.close();
            }
        }
        let mut earlier = None;
        self.step_number((number, number), number, |scripted| {
            earlier = Some(scripted);
            number
        });
        earlier
    }

    #[inline(always)]
    pub(super) fn open_span(&mut self, kind: SpanKind, label: Label, site: Option<Site>) {
        if self.fast.follows_spans {
            self.open_followed_span(kind, label, site);
        }
    }

    fn open_followed_span(&mut self, kind: SpanKind, label: Label, site: Option<Site>) {
        self.input.open_span((kind, label), self.recording.choices.len, self.recording.open_spans);
        self.recording.open_spans += 1;
        if self.recording.is_traced {
            self.recording.mark_opening(kind, (label, site), self.streams.anchor());
        } else {
            self.fast.is_by_chance = self.input.is_random();
        }
    }

    #[inline(always)]
    pub(super) fn close_span(&mut self) {
        if self.fast.follows_spans {
            self.close_followed_span();
        }
    }

    fn close_followed_span(&mut self) {
        if self.recording.open_spans == 0 {
            return;
        }
        self.recording.open_spans -= 1;
        self.input.close_span(self.recording.choices.len, self.recording.open_spans);
        if self.recording.is_traced {
            self.recording.mark_closing();
        } else {
            self.fast.is_by_chance = self.input.is_random();
        }
    }
}
