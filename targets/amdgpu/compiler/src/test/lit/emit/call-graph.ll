; A kernel's descriptor has to cover everything that the kernel may call.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o - | FileCheck %s

define void @leaf(i32 %i) noinline {
  %array = alloca [100 x i32], addrspace(5)
  %at = getelementptr i32, ptr addrspace(5) %array, i32 %i
  store volatile i32 0, ptr addrspace(5) %at
  ret void
}

; CHECK:      .amdhsa_kernel two_frames
; CHECK:      .amdhsa_private_segment_fixed_size 464
; CHECK:      .amdhsa_uses_dynamic_stack 0
; CHECK-NEXT: .amdhsa_enable_private_segment 1
define amdgpu_kernel void @two_frames(i32 %i) {
  %array = alloca [15 x i32], addrspace(5)
  %at = getelementptr i32, ptr addrspace(5) %array, i32 %i
  store volatile i32 0, ptr addrspace(5) %at
  call void @leaf(i32 %i)
  ret void
}

define void @again(ptr addrspace(1) %p) noinline {
  call void @again(ptr addrspace(1) %p)
  store i32 0, ptr addrspace(1) %p
  ret void
}

; CHECK: .amdhsa_kernel recursive
; CHECK: .amdhsa_uses_dynamic_stack 1
define amdgpu_kernel void @recursive(ptr addrspace(1) %p) {
  call void @again(ptr addrspace(1) %p)
  ret void
}

; A function of another module may use all the registers that 1024 work-items leave each wave.
; CHECK: .amdhsa_kernel foreign
; CHECK: .amdhsa_uses_dynamic_stack 1
; CHECK: .amdhsa_next_free_vgpr 192
declare void @elsewhere()

; RUN: not wavesmith compile %s --target gfx1100 -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=LINKED
; LINKED: call-graph.ll:[[@LINE+1]]:{{[0-9]+}}: error: 'foreign' uses 'elsewhere', which is not defined
define amdgpu_kernel void @foreign() {
  call void @elsewhere()
  ret void
}
