; The resource covers three elements. The fourth lane reads zero, and its store and its atomic are dropped.
; DEFINE: %{link} = -filetype=obj %s -o %t.o && ld.lld-22 -shared %t.o -o %t.hsaco
; DEFINE: %{run} = wavesmith run %t.hsaco --global 4 'i32[]:10,20,30,40' 'i32[4]'
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx900 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx942 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx1100 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx1200 %{link} && %{run} | FileCheck %s %}

; CHECK: i32[]:111,121,131,40
; CHECK: i32[]:11,21,31,0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @bounded(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %resource = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %data, i16 0, i64 12, i32 822243328)
  %start = addrspacecast ptr addrspace(8) %resource to ptr addrspace(7)
  %element = getelementptr i32, ptr addrspace(7) %start, i32 %id
  %value = load i32, ptr addrspace(7) %element
  %more = add i32 %value, 1
  store i32 %more, ptr addrspace(7) %element
  %old = atomicrmw add ptr addrspace(7) %element, i32 100 syncscope("agent") seq_cst
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %old, ptr addrspace(1) %slot
  ret void
}
