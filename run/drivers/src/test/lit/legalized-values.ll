; Operations that SPIR-V lacks, on inputs where a shortcut would give another answer.
; REQUIRES: opencl, spirv-tools
; RUN: wavesmith compile %s --target spirv64 -o %t.spv && spirv-val %t.spv
; RUN: wavesmith run %t.spv --global 1 'i32[12]' i32:-3 i32:0 f32:nan | FileCheck %s
; CHECK: i32[]:0,-1,-3,-33554433,1,-1,13,-1,5,-1073741825,1,1
target triple = "spirv64-unknown-unknown"

@odd = addrspace(2) constant { i8, <5 x i16> } { i8 9, <5 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5> }

define spir_kernel void @corners(ptr addrspace(1) %out, i32 %n, i32 %zero, float %nan) {
  ; A negative product has not overflowed.
  %product = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %n, i32 5)
  %overflows = extractvalue { i32, i1 } %product, 1
  %r0 = zext i1 %overflows to i32
  call void @put(ptr addrspace(1) %out, i32 0, i32 %r0)

  ; As a signed number, true is -1.
  %negative = icmp slt i32 %n, 0
  %asFloat = sitofp i1 %negative to float
  %r1 = fptosi float %asFloat to i32
  call void @put(ptr addrspace(1) %out, i32 1, i32 %r1)

  %r2 = call i32 @llvm.fshl.i32(i32 %n, i32 2, i32 %zero)
  call void @put(ptr addrspace(1) %out, i32 2, i32 %r2)

  %r3 = call i32 @llvm.bswap.i32(i32 %n)
  call void @put(ptr addrspace(1) %out, i32 3, i32 %r3)

  %least = call float @llvm.minimum.f32(float %nan, float 1.0)
  %isNan = fcmp uno float %least, 0.0
  %r4 = zext i1 %isNan to i32
  call void @put(ptr addrspace(1) %out, i32 4, i32 %r4)

  %narrow = trunc i32 %n to i5
  %half = call i5 @halve(i5 %narrow)
  %r5 = sext i5 %half to i32
  call void @put(ptr addrspace(1) %out, i32 5, i32 %r5)

  %nibble = trunc i32 %n to i4
  %lanes = bitcast i4 %nibble to <4 x i1>
  %bits = select <4 x i1> %lanes, <4 x i32> <i32 1, i32 2, i32 4, i32 8>, <4 x i32> zeroinitializer
  %r6 = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %bits)
  call void @put(ptr addrspace(1) %out, i32 6, i32 %r6)

  %wide = sext i32 %n to i128
  %tripled = mul i128 %wide, 3
  %top = lshr i128 %tripled, 96
  %r7 = trunc i128 %top to i32
  call void @put(ptr addrspace(1) %out, i32 7, i32 %r7)

  %last = getelementptr { i8, <5 x i16> }, ptr addrspace(2) @odd, i32 %zero, i32 1, i32 4
  %five = load i16, ptr addrspace(2) %last
  %r8 = zext i16 %five to i32
  call void @put(ptr addrspace(1) %out, i32 8, i32 %r8)

  %r9 = call i32 @llvm.bitreverse.i32(i32 %n)
  call void @put(ptr addrspace(1) %out, i32 9, i32 %r9)

  ; Fills a word with ones, then moves three of its bytes up over their own source.
  %word = alloca i32
  %length = sub i32 1, %n
  call void @llvm.memset.p0.i32(ptr %word, i8 1, i32 %length, i1 false)
  store i8 7, ptr %word
  %second = getelementptr i8, ptr %word, i32 1
  call void @llvm.memmove.p0.p0.i32(ptr %second, ptr %word, i32 3, i1 false)
  %moved = load i32, ptr %word
  %isMoved = icmp eq i32 %moved, u0x01010707
  %r10 = zext i1 %isMoved to i32
  call void @put(ptr addrspace(1) %out, i32 10, i32 %r10)

  %counter = getelementptr i32, ptr addrspace(1) %out, i32 11
  atomicrmw uinc_wrap ptr addrspace(1) %counter, i32 5 monotonic
  ret void
}

define internal i5 @halve(i5 %x) {
  %half = sdiv i5 %x, 2
  ret i5 %half
}

define internal void @put(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %value, ptr addrspace(1) %place
  ret void
}
