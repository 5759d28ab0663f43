; The operations that only gfx950 has.
; RUN: wavesmith compile %s --target gfx950 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --kernel majority --global 1 'i32[]:12,10,6' | FileCheck %s --check-prefix=MAJORITY
; RUN: wavesmith run %t.hsaco --kernel swap --global 64 --local 64 'i32[4]' | FileCheck %s --check-prefix=SWAP
; RUN: wavesmith run %t.hsaco --kernel product --global 64 --local 64 'f32[8]' | FileCheck %s --check-prefix=PRODUCT
; RUN: wavesmith run %t.hsaco --kernel stage --global 2 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s --check-prefix=STAGE
; RUN: not llc -mcpu=gfx942 < %s 2>&1 | FileCheck %s --check-prefix=LACKS
; LACKS: llvm.amdgcn.bitop3.i32 needs v_bitop3_b32, which gfx942 lacks; these have it: gfx950

target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [8 x i32] poison, align 16

; MAJORITY: i32[]:14,10,6
define amdgpu_kernel void @majority(ptr addrspace(1) %data) {
  %all = load <3 x i32>, ptr addrspace(1) %data
  %a = extractelement <3 x i32> %all, i32 0
  %b = extractelement <3 x i32> %all, i32 1
  %c = extractelement <3 x i32> %all, i32 2
  %most = call i32 @llvm.amdgcn.bitop3.i32(i32 %a, i32 %b, i32 %c, i32 232)
  store i32 %most, ptr addrspace(1) %data
  ret void
}

; SWAP: i32[]:101,117,17,49
define amdgpu_kernel void @swap(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %other = add i32 %lane, 100
  %rows = call { i32, i32 } @llvm.amdgcn.permlane16.swap(i32 %lane, i32 %other, i1 false, i1 false)
  %halves = call { i32, i32 } @llvm.amdgcn.permlane32.swap(i32 %lane, i32 %other, i1 true, i1 true)
  %a = extractvalue { i32, i32 } %rows, 0
  %b = extractvalue { i32, i32 } %rows, 1
  %c = extractvalue { i32, i32 } %halves, 0
  %d = extractvalue { i32, i32 } %halves, 1
  %one = insertelement <4 x i32> poison, i32 %a, i32 0
  %two = insertelement <4 x i32> %one, i32 %b, i32 1
  %three = insertelement <4 x i32> %two, i32 %c, i32 2
  %four = insertelement <4 x i32> %three, i32 %d, i32 3
  %reports = icmp eq i32 %lane, 17
  br i1 %reports, label %report, label %end

report:
  store <4 x i32> %four, ptr addrspace(1) %out
  br label %end

end:
  ret void
}

; 128 times 1 (in fp8) times 1.5 (in fp4); then that plus the same with scales of 4 and 1/2.
; PRODUCT: f32[]:192.0,192.0,192.0,192.0,576.0,576.0,576.0,576.0
define amdgpu_kernel void @product(ptr addrspace(1) %out) {
  %plain = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v8i32(<8 x i32> splat (i32 u0x38383838), <8 x i32> splat (i32 u0x33333333), <4 x float> zeroinitializer, i32 0, i32 4, i32 0, i32 0, i32 0, i32 0)
  %scaled = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v8i32.v4i32(<8 x i32> splat (i32 u0x38383838), <4 x i32> splat (i32 u0x33333333), <4 x float> %plain, i32 0, i32 4, i32 1, i32 u0x8100, i32 2, i32 u0x7e0000)
  %second = getelementptr <4 x float>, ptr addrspace(1) %out, i32 1
  store <4 x float> %plain, ptr addrspace(1) %out
  store <4 x float> %scaled, ptr addrspace(1) %second
  ret void
}

; STAGE: i32[]:5,6,7,8,1,2,3,4
define amdgpu_kernel void @stage(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %data, i16 0, i64 32, i32 159744)
  %offset = shl i32 %lane, 4
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %buffer, ptr addrspace(3) @tile, i32 16, i32 %offset, i32 0, i32 0, i32 0)
  %opposite = xor i32 %lane, 1
  %slot = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %opposite
  %value = load <4 x i32>, ptr addrspace(3) %slot
  %address = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %lane
  store <4 x i32> %value, ptr addrspace(1) %address
  ret void
}
