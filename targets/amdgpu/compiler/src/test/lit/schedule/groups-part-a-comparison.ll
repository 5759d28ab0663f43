; After assembly text, the barrier behind a group ends a stretch. Here that parts a comparison from its reader, and the
; addition, which waits for a load and also writes SCC, must not sink between them.
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[1]' 'i32[]:30' i32:5 i32:12 | FileCheck %s

; CHECK: argument 1 = i32[]:42{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @choose(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %key, i32 %step) {
  call void asm sideeffect "s_nop 0", ""()
  %loaded = load i32, ptr addrspace(4) %in
  %sum = add i32 %loaded, %step
  %matches = icmp eq i32 %key, 5
  %chosen = select i1 %matches, i32 %sum, i32 77
  store i32 %chosen, ptr addrspace(1) %out
  call void @llvm.amdgcn.sched.group.barrier(i32 4, i32 2, i32 0)
  ret void
}
