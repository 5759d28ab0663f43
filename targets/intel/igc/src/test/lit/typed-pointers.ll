; With typed pointers, images are known by their types and intrinsics are named for what their pointers point at.
; The image is found through a struct that is copied, and a pointer to it that is kept on the stack.
; RUN: igc_opt -igc-resource-allocator -igc-conv-ocl-to-common -S %s | FileCheck %s
; RUN: igc_opt --opaque-pointers -S %s | FileCheck %s --check-prefix=OPAQUE
; OPAQUE: @copy(ptr addrspace(1) %first, ptr addrspace(1) %second, <2 x i32> %at)

%opencl.image2d_wo_t = type opaque
%pair = type { %opencl.image2d_wo_t addrspace(1)*, %opencl.image2d_wo_t addrspace(1)* }

; CHECK:      [[HANDLE:%.+]] = call float addrspace(131073)* @llvm.genx.GenISA.GetBufferPtr.p131073f32(i32 1, i32 1)
; CHECK:      call void @llvm.genx.GenISA.typedwrite.p131073f32(float addrspace(131073)* [[HANDLE]],
; CHECK-NEXT: ret void
define spir_kernel void @copy(%opencl.image2d_wo_t addrspace(1)* %first, %opencl.image2d_wo_t addrspace(1)* %second,
    <2 x i32> %at) {
  %original = alloca %pair
  %duplicate = alloca %pair
  %this = alloca %pair*
  %slot0 = getelementptr %pair, %pair* %original, i32 0, i32 0
  %slot1 = getelementptr %pair, %pair* %original, i32 0, i32 1
  store %opencl.image2d_wo_t addrspace(1)* %first, %opencl.image2d_wo_t addrspace(1)** %slot0
  store %opencl.image2d_wo_t addrspace(1)* %second, %opencl.image2d_wo_t addrspace(1)** %slot1
  %from = bitcast %pair* %original to i8*
  %to = bitcast %pair* %duplicate to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %to, i8* %from, i64 16, i1 false)
  store %pair* %duplicate, %pair** %this
  %self = load %pair*, %pair** %this
  %field = getelementptr %pair, %pair* %self, i32 0, i32 1
  %image = load %opencl.image2d_wo_t addrspace(1)*, %opencl.image2d_wo_t addrspace(1)** %field
  %number = ptrtoint %opencl.image2d_wo_t addrspace(1)* %image to i32
  call void @__builtin_IB_write_2d_ui(i32 %number, <2 x i32> %at, <4 x i32> zeroinitializer, i32 0)
  ret void
}

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare void @__builtin_IB_write_2d_ui(i32, <2 x i32>, <4 x i32>, i32)

!igc.functions = !{!0}
!0 = !{void (%opencl.image2d_wo_t addrspace(1)*, %opencl.image2d_wo_t addrspace(1)*, <2 x i32>)* @copy, !{}}
