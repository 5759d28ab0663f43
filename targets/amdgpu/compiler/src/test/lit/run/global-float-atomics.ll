; Each GPU uses the instructions that it has, and loops for the rest. The lanes' ids add up to 2016.
; DEFINE: %{link} = -filetype=obj %s -o %t.o && ld.lld-22 -shared %t.o -o %t.hsaco
; DEFINE: %{run} = wavesmith run %t.hsaco --global 64 'f32[]:1,5,5' 'f64[]:2,5' 'f16[]:0,1'
; RUN: wavesmith compile %s --target gfx908 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx908 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx90a -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx90a %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx942 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx950 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx950 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx1030 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx1030 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx1100 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx1200 %{link} && %{run} | FileCheck %s %}

; CHECK: f32[]:2017.0,0.0,63.0
; CHECK: f64[]:2018.0,63.0
; CHECK: f16[]:64.0,129.0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @gather(ptr addrspace(1) %singles, ptr addrspace(1) %doubles, ptr addrspace(1) %halves) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %single = uitofp i32 %id to float
  %double = uitofp i32 %id to double
  %least = getelementptr float, ptr addrspace(1) %singles, i32 1
  %most = getelementptr float, ptr addrspace(1) %singles, i32 2
  %largest = getelementptr double, ptr addrspace(1) %doubles, i32 1
  atomicrmw fadd ptr addrspace(1) %singles, float %single syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0, !amdgpu.ignore.denormal.mode !0
  atomicrmw fmin ptr addrspace(1) %least, float %single syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  atomicrmw fmax ptr addrspace(1) %most, float %single syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  atomicrmw fadd ptr addrspace(1) %doubles, double %double syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0, !amdgpu.ignore.denormal.mode !0
  atomicrmw fmax ptr addrspace(1) %largest, double %double syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  atomicrmw fadd ptr addrspace(1) %halves, <2 x half> <half 1.0, half 2.0> syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0, !amdgpu.ignore.denormal.mode !0
  ret void
}

!0 = !{}
