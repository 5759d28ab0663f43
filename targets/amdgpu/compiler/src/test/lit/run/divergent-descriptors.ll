; Each lane reads from the buffer that its own descriptor names, whether that is computed or loaded from constant memory.
; DEFINE: %{gpu} = gfx900
; DEFINE: %{run} = wavesmith run %t.hsaco --global 6 --kernel
; DEFINE: %{all} = wavesmith compile %s --target %{gpu} -o %t.hsaco \
; DEFINE:   && %{run} computed 'i32[]:1,2,30,40,500,600' 'i32[6]' > %t.out \
; DEFINE:   && %{run} scalar 'i32[]:1,2,30,40,500,600' 'i32[6]' >> %t.out \
; DEFINE:   && %{run} loaded 'i32[]:1,2,30,40,500,600' 'i32[6]' 'i32[12]' >> %t.out \
; DEFINE:   && FileCheck %s < %t.out
; RUN: %{all}
; REDEFINE: %{gpu} = gfx942
; RUN: %{all}
; REDEFINE: %{gpu} = gfx1100
; RUN: %{all}
; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=CODE

; CHECK: i32[]:5,100,1600,5,100,1600{{$}}
; CHECK: i32[]:2,40,600,2,40,600{{$}}
; CHECK: i32[]:2,40,600,2,40,600{{$}}

target triple = "amdgcn-amd-amdhsa"

define internal <4 x i32> @describe(ptr addrspace(1) %data, i32 %which) alwaysinline {
  %start = getelementptr [2 x i32], ptr addrspace(1) %data, i32 %which
  %address = ptrtoint ptr addrspace(1) %start to i64
  %halves = insertelement <2 x i64> <i64 poison, i64 u0x3102700000000008>, i64 %address, i32 0
  %descriptor = bitcast <2 x i64> %halves to <4 x i32>
  ret <4 x i32> %descriptor
}

; Two reads of one buffer share a loop, with the arithmetic between them.
; CODE-LABEL: computed:
; CODE: [[LOOP:.LBB[0-9_]+]]:
; CODE-COUNT-2: buffer_load_b32
; CODE: s_cbranch_execnz [[LOOP]]
; CODE-NOT: s_cbranch
; CODE: s_endpgm
define amdgpu_kernel void @computed(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %which = urem i32 %lane, 3
  %buffer = call <4 x i32> @describe(ptr addrspace(1) %data, i32 %which)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %first = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  %twice = shl i32 %first, 1
  %second = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 4, i32 0, i32 0)
  %isOne = icmp eq i32 %first, 1
  %carry = zext i1 %isOne to i32
  %sum = add i32 %twice, %second
  %result = add i32 %sum, %carry
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; The scalar unit's result has to outlast the next round.
define amdgpu_kernel void @scalar(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %which = urem i32 %lane, 3
  %buffer = call <4 x i32> @describe(ptr addrspace(1) %data, i32 %which)
  %value = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %buffer, i32 4, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

; The lanes only compare the descriptor's address.
; CODE-LABEL: second_word:
; CODE: [[LOOP:.LBB[0-9_]+]]:
; CODE-COUNT-2: v_readfirstlane_b32
; CODE-NOT: v_readfirstlane_b32
; CODE: s_load_b128
; CODE: buffer_load_b32
; CODE: s_cbranch_execnz [[LOOP]]
define hidden i32 @second_word(ptr addrspace(4) %place) noinline {
  %buffer = load <4 x i32>, ptr addrspace(4) %place
  %value = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 4, i32 0, i32 0)
  ret i32 %value
}

; The table is written only because a test cannot name addresses; the emulator has no stale scalar cache.
define amdgpu_kernel void @loaded(ptr addrspace(1) %data, ptr addrspace(1) %out, ptr addrspace(1) %table) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %which = urem i32 %lane, 3
  %buffer = call <4 x i32> @describe(ptr addrspace(1) %data, i32 %which)
  %entry = getelementptr <4 x i32>, ptr addrspace(1) %table, i32 %which
  store volatile <4 x i32> %buffer, ptr addrspace(1) %entry
  %place = addrspacecast ptr addrspace(1) %entry to ptr addrspace(4)
  %value = call i32 @second_word(ptr addrspace(4) %place)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %value, ptr addrspace(1) %slot
  ret void
}
