; Two buffers in a loop: the wait lets the newest batch stay in flight, and the emulator checks every read against it.
; RUN: wavesmith compile %s --target gfx942 -S -o - | FileCheck %s --check-prefix=CODE
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[]:1,2,3,4,5,6' i32:5 | FileCheck %s
; CODE:     global_load_lds_dword
; CODE:     global_load_lds_dword
; CODE-NOT: vmcnt(0)
; CODE:     s_waitcnt vmcnt(1)
; CHECK: i32[]:15,2,3,4,5,6
target triple = "amdgcn-amd-amdhsa"
@buffers = internal addrspace(3) global [2 x [64 x i32]] poison

define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %count) {
entry:
  call void @llvm.amdgcn.load.async.to.lds.p1(ptr addrspace(1) %p, ptr addrspace(3) @buffers, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %next = add i32 %i, 1
  %from = getelementptr i32, ptr addrspace(1) %p, i32 %next
  %nextSide = and i32 %next, 1
  %to = getelementptr [64 x i32], ptr addrspace(3) @buffers, i32 %nextSide
  call void @llvm.amdgcn.load.async.to.lds.p1(ptr addrspace(1) %from, ptr addrspace(3) %to, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.asyncmark()
  call void @llvm.amdgcn.wait.asyncmark(i16 1)
  %side = and i32 %i, 1
  %ready = getelementptr [64 x i32], ptr addrspace(3) @buffers, i32 %side
  %value = load i32, ptr addrspace(3) %ready
  %more = add i32 %sum, %value
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done

done:
  store i32 %more, ptr addrspace(1) %p
  ret void
}
