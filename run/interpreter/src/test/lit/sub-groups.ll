; Only the work-items that reach a ballot in the same iteration take part in it.
; RUN: wavesmith run %s --global 4 'i64[4]' | FileCheck %s

; Work-item n votes in iteration n % 2 alone.
; CHECK: i64[]:5,10,5,10

define amdgpu_kernel void @votes(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %turn = and i32 %id, 1
  %element = getelementptr i64, ptr addrspace(1) %out, i32 %id
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp eq i32 %i, %turn
  br i1 %mine, label %vote, label %latch

vote:
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %mask, ptr addrspace(1) %element
  br label %latch

latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %end

end:
  ret void
}
