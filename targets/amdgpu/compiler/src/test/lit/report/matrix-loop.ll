; The report gives the matrix unit's share of the hottest loop, and what the wave does in the rest of it.
; RUN: wavesmith report %s --target gfx942 | FileCheck %s
; RUN: wavesmith report %s --target gfx942 --format json | FileCheck %s --check-prefix=JSON
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}starved{{$}}
; CHECK:       The matrix unit is busy for {{[5-9]}}% of the hottest loop, at matrix-loop.ll:[[@LINE+17]]: 1 product in about 3{{[0-9][0-9]}} cycles
; CHECK-NEXT:  matrix-loop.ll:[[@LINE+16]]: waiting for vector memory: 3{{[0-9][0-9]}} cycles, 8{{[0-9]}}%
; JSON:      "version": 1,
; JSON:      "matrixLoop": {
; JSON:      "products": 1,
; JSON:      "matrixCycles": {{2[0-9]|3[0-2]}},
; JSON:      "cause": "vector_memory",
define amdgpu_kernel void @starved(ptr addrspace(1) %tiles, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <16 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %index = add i32 %i, %id
  %place = getelementptr <4 x half>, ptr addrspace(1) %tiles, i32 %index
  %tile = load <4 x half>, ptr addrspace(1) %place
  %more = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %tile, <4 x half> %tile, <16 x float> %sum, i32 0, i32 0, i32 0)
  %next = add i32 %i, 64
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store <16 x float> %more, ptr addrspace(1) %tiles
  ret void
}

; CHECK-LABEL: {{^}}fed{{$}}
; CHECK:       The matrix unit is busy for 100% of the hottest loop, {{.*}}: 2 products in about 64 cycles
define amdgpu_kernel void @fed(ptr addrspace(1) %out, <4 x half> %tile, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <16 x float> [ zeroinitializer, %entry ], [ %two, %loop ]
  %one = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %tile, <4 x half> %tile, <16 x float> %sum, i32 0, i32 0, i32 0)
  %two = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %tile, <4 x half> %tile, <16 x float> %one, i32 0, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store <16 x float> %two, ptr addrspace(1) %out
  ret void
}
