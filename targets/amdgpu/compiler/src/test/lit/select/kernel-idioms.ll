; What the kernels of machine learning do all the time.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; A product that starts a sum takes its zero as a constant, and its result overlaps no factor.
; CHECK-LABEL: {{^}}first_product:
; CHECK-NOT: v_mov
; CHECK: v_mfma_f32_32x32x8_f16 v[{{[0-9:]+}}], v[{{[0-9:]+}}], v[{{[0-9:]+}}], 0{{$}}
define amdgpu_kernel void @first_product(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr <16 x float>, ptr addrspace(1) %data, i32 %lane
  %factor = load <4 x half>, ptr addrspace(1) %place
  %sum = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %factor, <4 x half> %factor, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store <16 x float> %sum, ptr addrspace(1) %place
  ret void
}

; A descriptor is put together before the loop that uses it.
; CHECK-LABEL: {{^}}descriptor:
; CHECK: 0x27000
; CHECK: .LBB{{[0-9_]+}}:
; CHECK-NOT: s_mov_b32
; CHECK: s_cbranch
define amdgpu_kernel void @descriptor(ptr addrspace(1) %data, i32 %count) {
entry:
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %data, i16 0, i64 100000, i32 159744)
  br label %loop
loop:
  %offset = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %count, ptr addrspace(8) %buffer, i32 0, i32 %offset, i32 0)
  %next = add i32 %offset, 4
  %goesOn = icmp ult i32 %next, %count
  br i1 %goesOn, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: {{^}}rectify:
; CHECK: v_max_f32_e32 v0, 0, v0
define float @rectify(float %x, float %bias) {
  %sum = fadd float %x, %bias
  %isPositive = fcmp ogt float %sum, 0.0
  %result = select i1 %isPositive, float %sum, float 0.0
  ret float %result
}

; A minimum would give -0 for -0.
; CHECK-LABEL: {{^}}keeps_sign_of_zero:
; CHECK: v_cndmask_b32
define float @keeps_sign_of_zero(float %x, float %bias) {
  %sum = fadd float %x, %bias
  %isNegative = fcmp olt float %sum, 0.0
  %result = select i1 %isNegative, float %sum, float 0.0
  ret float %result
}

; The exponential needs no comparison.
; CHECK-LABEL: {{^}}exponential:
; CHECK-NOT: v_cmp
; CHECK: v_med3_f32
; CHECK-NOT: v_cmp
; CHECK: s_setpc_b64
define float @exponential(float %x) {
  %power = call float @llvm.exp.f32(float %x)
  ret float %power
}

; CHECK-LABEL: {{^}}count_condition:
; CHECK: s_cmp_lt_u32
; CHECK-NEXT: s_addc_u32 s{{[0-9]+}}, s{{[0-9]+}}, 0
define i32 @count_condition(i32 inreg %x, i32 inreg %y) {
  %isLess = icmp ult i32 %x, %y
  %one = zext i1 %isLess to i32
  %sum = add i32 %x, %one
  ret i32 %sum
}

; No branch goes around one store to LDS.
; CHECK-LABEL: {{^}}guarded_store:
; CHECK-NOT: s_cbranch
; CHECK: ds_write_b32
define void @guarded_store(ptr addrspace(3) %place, i32 %x) {
  %stores = icmp eq i32 %x, 0
  br i1 %stores, label %store, label %end
store:
  store i32 %x, ptr addrspace(3) %place
  br label %end
end:
  ret void
}
