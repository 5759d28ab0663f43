; An edge that decides the next branch goes straight on, unless the block holds a convergent operation.
; RUN: opt -S -passes=thread-jumps,simplifycfg %s | FileCheck %s

; CHECK-LABEL: @flag(
; CHECK: store volatile i32 1
; CHECK-NEXT: store volatile i32 2
; CHECK-NOT: phi
; CHECK: ret void
define void @flag(i1 %c, ptr %p) {
entry:
  br i1 %c, label %set, label %test
set:
  store volatile i32 1, ptr %p
  br label %test
test:
  %flag = phi i32 [ 1, %set ], [ 0, %entry ]
  switch i32 %flag, label %done [ i32 1, label %more ]
more:
  store volatile i32 2, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: @meets(
; CHECK: phi i1
; CHECK-NEXT: call void @barrier()
; CHECK-NOT: call void @barrier()
define void @meets(i1 %c, ptr %p) {
entry:
  br i1 %c, label %set, label %test
set:
  store volatile i32 1, ptr %p
  br label %test
test:
  %flag = phi i1 [ true, %set ], [ false, %entry ]
  call void @barrier()
  br i1 %flag, label %more, label %done
more:
  store volatile i32 2, ptr %p
  br label %done
done:
  ret void
}

declare void @barrier() convergent
