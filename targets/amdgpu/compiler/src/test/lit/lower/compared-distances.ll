; The bounds checks of a tile share one subtraction, which saturates because the bounds may be far apart.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: wavesmith check %s --target gfx942
; RUN: wavesmith check %s --target gfx1200
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}tile:
; CHECK: v_sub_i32 [[DISTANCE:v[0-9]+]], {{.*}} clamp
; CHECK-DAG: v_cmp_{{.*}}, [[DISTANCE]], 5
; CHECK-DAG: v_cmp_{{.*}}, [[DISTANCE]], 9
define amdgpu_kernel void @tile(ptr addrspace(1) %data, i32 %bound) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %far = shl i32 %lane, 26
  %first = xor i32 %far, 1073741824
  %second = or disjoint i32 %first, 1
  %third = or disjoint i32 %first, 5
  %fourth = add nsw i32 %first, 9
  %a = icmp slt i32 %first, %bound
  %b = icmp sle i32 %second, %bound
  %c = icmp sgt i32 %third, %bound
  %d = icmp sge i32 %fourth, %bound
  %v0 = insertelement <4 x i1> poison, i1 %a, i32 0
  %v1 = insertelement <4 x i1> %v0, i1 %b, i32 1
  %v2 = insertelement <4 x i1> %v1, i1 %c, i32 2
  %v3 = insertelement <4 x i1> %v2, i1 %d, i32 3
  %all = zext <4 x i1> %v3 to <4 x i32>
  %place = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %lane
  store <4 x i32> %all, ptr addrspace(1) %place
  ret void
}

; CHECK-LABEL: {{^}}may_wrap:
; CHECK-NOT: clamp
; CHECK: s_endpgm
define amdgpu_kernel void @may_wrap(ptr addrspace(1) %data, i32 %bound, i32 %start) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = add i32 %lane, %start
  %second = add i32 %first, 1
  %third = add i32 %first, 5
  %fourth = add i32 %first, 9
  %b = icmp slt i32 %second, %bound
  %c = icmp slt i32 %third, %bound
  %d = icmp slt i32 %fourth, %bound
  %v1 = insertelement <4 x i1> zeroinitializer, i1 %b, i32 1
  %v2 = insertelement <4 x i1> %v1, i1 %c, i32 2
  %v3 = insertelement <4 x i1> %v2, i1 %d, i32 3
  %all = zext <4 x i1> %v3 to <4 x i32>
  %place = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %lane
  store <4 x i32> %all, ptr addrspace(1) %place
  ret void
}

; CHECK-LABEL: {{^}}saturating:
; CHECK-DAG: v_add_i32 {{.*}} clamp
; CHECK-DAG: v_add_u32{{.*}} clamp
; CHECK-DAG: v_sub_u32{{.*}} clamp
define amdgpu_kernel void @saturating(ptr addrspace(1) %data, i32 %y, i32 %z) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %x = shl i32 %lane, 26
  %a = call i32 @llvm.sadd.sat.i32(i32 %x, i32 2000000000)
  %b = call i32 @llvm.uadd.sat.i32(i32 %x, i32 2000000000)
  %c = call i32 @llvm.usub.sat.i32(i32 2000000000, i32 %x)
  %d = call i32 @llvm.usub.sat.i32(i32 %y, i32 %z)
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c, i32 2
  %all = insertelement <4 x i32> %v2, i32 %d, i32 3
  %place = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %lane
  store <4 x i32> %all, ptr addrspace(1) %place
  ret void
}
