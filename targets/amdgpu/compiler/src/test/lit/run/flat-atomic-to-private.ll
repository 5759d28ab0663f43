; A 64-bit flat atomic does not work in private memory, so it asks first, unless metadata rules that out.
; RUN: llc -mcpu=gfx90a < %s | FileCheck %s --check-prefix=CODE
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco --global 2 'i64[]:5,7,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx90a -o %t.hsaco && wavesmith run %t.hsaco --global 2 'i64[]:5,7,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && wavesmith run %t.hsaco --global 2 'i64[]:5,7,0,0' | FileCheck %s

; CHECK: i64[]:5,4294967303,4294967301,4294967303{{$}}

target triple = "amdgcn-amd-amdhsa"

; CODE-LABEL: add:
; CODE: src_private_base
; CODE: flat_atomic_add_x2
define i64 @add(ptr %cell) noinline {
  %old = atomicrmw add ptr %cell, i64 4294967296 monotonic
  %pair = cmpxchg ptr %cell, i64 0, i64 1 monotonic monotonic
  %new = extractvalue { i64, i1 } %pair, 0
  ret i64 %new
}

; CODE-LABEL: known:
; CODE-NOT: src_private_base
; CODE: flat_atomic_add_x2
define void @known(ptr %cell) {
  %old = atomicrmw add ptr %cell, i64 1 monotonic, !noalias.addrspace !{i32 5, i32 6}
  ret void
}

define amdgpu_kernel void @both(ptr addrspace(1) %data) {
  %own = alloca i64, addrspace(5)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i64, ptr addrspace(1) %data, i32 %lane
  %value = load i64, ptr addrspace(1) %address
  store i64 %value, ptr addrspace(5) %own
  %private = addrspacecast ptr addrspace(5) %own to ptr
  %global = addrspacecast ptr addrspace(1) %address to ptr
  %first = icmp eq i32 %lane, 0
  %cell = select i1 %first, ptr %private, ptr %global
  %new = call i64 @add(ptr %cell)
  %out = getelementptr i64, ptr addrspace(1) %address, i32 2
  store i64 %new, ptr addrspace(1) %out
  ret void
}
