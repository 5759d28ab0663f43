; Right behaviour: on gfx1100, exit 1 with an error naming the intrinsic, the function and the GPUs that have it; no stack dump.
; RUN: not llc -mcpu=gfx1100 %s -o - 2>&1 | FileCheck %s --implicit-check-not=Exception
; CHECK: intrinsic-wrong-gpu.ll:8:3: error: in function 'poll': llvm.amdgcn.buffer.wbinvl1 needs buffer_wbinvl1, which gfx1100 lacks; these have it: gfx600{{.*}} gfx90a

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @poll(ptr addrspace(1) %flag, ptr addrspace(1) %out) {
  call void @llvm.amdgcn.buffer.wbinvl1()
  %seen = load volatile i32, ptr addrspace(1) %flag
  store i32 %seen, ptr addrspace(1) %out
  ret void
}

declare void @llvm.amdgcn.buffer.wbinvl1()
