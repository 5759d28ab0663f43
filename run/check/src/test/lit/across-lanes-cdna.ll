; The interpreter's and the emulator's models of DPP, swaps, transposing loads and MFMA agree.
; RUN: wavesmith check %s --target gfx950 | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: dpp: passed: {{.*}}; all of the code ran
define amdgpu_kernel void @dpp(ptr addrspace(1) %in, ptr addrspace(1) noalias %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %g, 10
  %id = add i32 %first, %t
  %from = getelementptr [16 x i32], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [16 x i32], ptr addrspace(1) %out, i32 %id
  %v0 = load i32, ptr addrspace(1) %from
  %m0 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v0, i32 27, i32 15, i32 15, i1 false)
  %v1 = add i32 %m0, %t
  %m1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v1, i32 259, i32 15, i32 15, i1 true)
  %v2 = add i32 %m1, %t
  %m2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v2, i32 274, i32 15, i32 10, i1 false)
  %v3 = add i32 %m2, %t
  %m3 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v3, i32 293, i32 7, i32 15, i1 false)
  %v4 = add i32 %m3, %t
  %m4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v4, i32 304, i32 15, i32 15, i1 false)
  %v5 = add i32 %m4, %t
  %m5 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v5, i32 308, i32 15, i32 15, i1 true)
  %v6 = add i32 %m5, %t
  %m6 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v6, i32 312, i32 15, i32 15, i1 true)
  %v7 = add i32 %m6, %t
  %m7 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v7, i32 316, i32 15, i32 15, i1 true)
  %v8 = add i32 %m7, %t
  %m8 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v8, i32 320, i32 15, i32 15, i1 true)
  %v9 = add i32 %m8, %t
  %m9 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v9, i32 321, i32 15, i32 15, i1 true)
  %v10 = add i32 %m9, %t
  %m10 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v10, i32 322, i32 10, i32 15, i1 false)
  %v11 = add i32 %m10, %t
  %m11 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v11, i32 323, i32 12, i32 15, i1 false)
  %v12 = add i32 %m11, %t
  %m12 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %id, i32 %v12, i32 341, i32 15, i32 15, i1 false)
  %v13 = add i32 %m12, %t
  store i32 %v13, ptr addrspace(1) %to
  ret void
}

; CHECK: swaps: passed: {{.*}}; all of the code ran
define amdgpu_kernel void @swaps(ptr addrspace(1) %in, ptr addrspace(1) noalias %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %g, 10
  %id = add i32 %first, %t
  %from = getelementptr [16 x i32], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [16 x i32], ptr addrspace(1) %out, i32 %id
  %v = load i32, ptr addrspace(1) %from
  %rows = call { i32, i32 } @llvm.amdgcn.permlane16.swap(i32 %v, i32 %t, i1 false, i1 false)
  %a = extractvalue { i32, i32 } %rows, 0
  %b = extractvalue { i32, i32 } %rows, 1
  %halves = call { i32, i32 } @llvm.amdgcn.permlane32.swap(i32 %a, i32 %b, i1 false, i1 false)
  store { i32, i32 } %halves, ptr addrspace(1) %to
  ret void
}

@tile = addrspace(3) global [64 x i64] poison, align 16

; CHECK: transposed: passed: {{.*}}; all of the code ran
define amdgpu_kernel void @transposed(ptr addrspace(1) %in, ptr addrspace(1) noalias %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %g, 10
  %id = add i32 %first, %t
  %from = getelementptr [16 x i32], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [16 x i32], ptr addrspace(1) %out, i32 %id
  %v = load i64, ptr addrspace(1) %from
  %mine = getelementptr i64, ptr addrspace(3) @tile, i32 %t
  store i64 %v, ptr addrspace(3) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %halves = call <4 x i16> @llvm.amdgcn.ds.read.tr16.b64.v4i16(ptr addrspace(3) %mine)
  %bytes = call <2 x i32> @llvm.amdgcn.ds.read.tr8.b64.v2i32(ptr addrspace(3) %mine)
  store <4 x i16> %halves, ptr addrspace(1) %to
  %next = getelementptr i64, ptr addrspace(1) %to, i32 1
  store <2 x i32> %bytes, ptr addrspace(1) %next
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
  %a = load <4 x half>, ptr addrspace(1) %from
  %b = call <4 x half> @llvm.vector.reverse(<4 x half> %a)
  %d = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %a, <4 x half> %b, <16 x float> splat (float 1.0), i32 0, i32 0, i32 0)
  store <16 x float> %d, ptr addrspace(1) %to
  ret void
}
