; The interpreter's and the emulator's models of lane permutes, WMMA and buffer pointers agree.
; RUN: wavesmith check %s --target gfx1200 | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: permutes: passed: {{.*}}; all of the code ran
define amdgpu_kernel void @permutes(ptr addrspace(1) %in, ptr addrspace(1) noalias %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %g, 10
  %id = add i32 %first, %t
  %from = getelementptr [16 x i32], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [16 x i32], ptr addrspace(1) %out, i32 %id
  %v0 = load i32, ptr addrspace(1) %from
  %m0 = call i32 @llvm.amdgcn.permlane16.i32(i32 0, i32 %v0, i32 19088743, i32 -1985229329, i1 false, i1 false)
  %v1 = add i32 %m0, %t
  %m1 = call i32 @llvm.amdgcn.permlanex16.i32(i32 0, i32 %v1, i32 1985229328, i32 -19088744, i1 false, i1 true)
  %v2 = add i32 %m1, %t
  %m2 = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %v2, i32 342391)
  %v3 = add i32 %m2, %t
  %m3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v3, i32 357, i32 15, i32 15, i1 false)
  %v4 = add i32 %m3, %t
  store i32 %v4, ptr addrspace(1) %to
  ret void
}

; CHECK: product: passed: {{.*}}; all of the code ran
define amdgpu_kernel void @product(ptr addrspace(1) %in, ptr addrspace(1) noalias %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %g, 10
  %id = add i32 %first, %t
  %from = getelementptr [16 x i32], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [16 x i32], ptr addrspace(1) %out, i32 %id
  %a = load <8 x half>, ptr addrspace(1) %from
  %b = call <8 x half> @llvm.vector.reverse(<8 x half> %a)
  %d = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v8f16(<8 x half> %a, <8 x half> %b, <8 x float> zeroinitializer)
  store <8 x float> %d, ptr addrspace(1) %to
  ret void
}

; CHECK: pointers: passed: {{.*}}; all of the code ran
define amdgpu_kernel void @pointers(ptr addrspace(1) %in, ptr addrspace(1) noalias %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %g, 10
  %id = add i32 %first, %t
  %from = getelementptr [16 x i32], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [16 x i32], ptr addrspace(1) %out, i32 %id
  %resource = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 80, i32 822243328)
  %base = addrspacecast ptr addrspace(8) %resource to ptr addrspace(7)
  %element = getelementptr i32, ptr addrspace(7) %base, i32 %t
  %v = load i32, ptr addrspace(7) %element
  store i32 %v, ptr addrspace(1) %to
  ret void
}
