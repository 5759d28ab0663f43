; The passes that give control flow the shape that a back end expects.
; RUN: opt -S -passes=remove-unreachable-blocks %s | FileCheck %s --check-prefix=REACHABLE
; RUN: opt -S -passes=unify-returns %s | FileCheck %s --check-prefix=RETURNS
; RUN: opt -S -passes=end-all-paths %s | FileCheck %s --check-prefix=ENDS
; RUN: opt -S -passes=simplify-loops %s | FileCheck %s --check-prefix=SIMPLE
; RUN: opt -S -passes=simplify-loops,form-loop-closed-ssa %s | FileCheck %s --check-prefix=CLOSED
; RUN: opt -S -passes=make-loops-reducible -verify-each %s | FileCheck %s --check-prefix=REDUCIBLE

; REACHABLE-LABEL: @returns(
; REACHABLE-NOT: ret i32 3
; RETURNS-LABEL: @returns(
; RETURNS: [[RESULT:%.+]] = phi i32 [ 1, %one ], [ 2, %two ]
; RETURNS-NEXT: ret i32 [[RESULT]]
define i32 @returns(i1 %c) {
  br i1 %c, label %one, label %two
one:
  ret i32 1
two:
  ret i32 2
lost:
  ret i32 3
}

; ENDS-LABEL: @endless(
; ENDS: br i1 true
; ENDS: ret void
define void @endless() {
  br label %loop
loop:
  br label %loop
}

; SIMPLE-LABEL: @guarded(
; SIMPLE: loop.preheader:
; SIMPLE: exit.exit:
; CLOSED-LABEL: @guarded(
; CLOSED: %next.lcssa = phi i32 [ %next, %loop ]
define i32 @guarded(i1 %c, i32 %n) {
entry:
  br i1 %c, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %last = phi i32 [ 0, %entry ], [ %next, %loop ]
  ret i32 %last
}

; REDUCIBLE-LABEL: @two_cycles(
; REDUCIBLE-COUNT-2: {{^}}cycle.header{{.*}}:
define void @two_cycles(i1 %c, i1 %d) {
  br i1 %c, label %a, label %b
a:
  br i1 %d, label %b, label %between
b:
  br label %a
between:
  br i1 %c, label %x, label %y
x:
  br i1 %d, label %y, label %end
y:
  br label %x
end:
  ret void
}

; However the cycles of a state machine nest, one header serves all states, and one phi in it all their values.
; REDUCIBLE-LABEL: @states(
; REDUCIBLE: {{^}}cycle.header:
; REDUCIBLE-NEXT: phi i32
; REDUCIBLE-NEXT: phi i64
; REDUCIBLE-NEXT: icmp ult i32
; REDUCIBLE-NOT: {{^}}cycle.header
define i64 @states(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %first, label %second
first:
  %x = phi i64 [ 0, %entry ], [ %z, %third ]
  br i1 %d, label %second, label %third
second:
  %y = phi i64 [ 1, %entry ], [ %x, %first ], [ %z, %third ]
  br i1 %e, label %third, label %end
third:
  %z = phi i64 [ 2, %first ], [ %y, %second ]
  br i1 %e, label %first, label %second
end:
  ret i64 %y
}
