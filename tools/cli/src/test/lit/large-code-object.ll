; A small file can ask for much memory, which is refused before the heap runs out.
; RUN: wavesmith compile %s --target gfx1100 -o large.hsaco
; RUN: env JAVA_TOOL_OPTIONS=-Xmx256m WAVESMITH_JAVA_OPTIONS=-Xmx256m not wavesmith-process run large.hsaco --global 1 2>&1 | FileCheck %s
; CHECK: error: {{.*}}the loaded code object would take more than {{[0-9]+}} bytes; a larger heap (-Xmx) allows more

target triple = "amdgcn-amd-amdhsa"

@zeros = addrspace(1) global [200000000 x i8] zeroinitializer

define amdgpu_kernel void @kernel() {
  store i8 1, ptr addrspace(1) @zeros
  ret void
}
