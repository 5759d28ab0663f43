; Lanes wait at two exits of a loop, and the last ones leave from its middle: the wave must still visit both exits.
; RUN: wavesmith check %s --target gfx1100 -O0 | FileCheck %s
; RUN: wavesmith check %s --target gfx900 -O2 | FileCheck %s
; CHECK: exits: passed

define amdgpu_kernel void @exits(ptr addrspace(1) %out, i32 %never) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %row = getelementptr [64 x i32], ptr addrspace(1) %out, i32 %group, i32 %id
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %rare = icmp eq i32 %id, %never
  br i1 %rare, label %first.exit, label %middle

middle:
  %done = icmp uge i32 %i, %id
  br i1 %done, label %second.exit, label %latch

latch:
  %next = add i32 %i, 1
  br label %loop

first.exit:
  store i32 -1, ptr addrspace(1) %row
  ret void

second.exit:
  store i32 %i, ptr addrspace(1) %row
  ret void
}
