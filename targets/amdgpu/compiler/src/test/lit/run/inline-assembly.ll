; Inline assembly gets its operands in the registers that it asks for, keeps out of the way of other values, and may loop.
; DEFINE: %{gpu} =
; DEFINE: %{level} = 2
; DEFINE: %{check} = llc -mcpu=%{gpu} -O%{level} -verify-machineinstrs %s -o /dev/null \
; DEFINE:   && wavesmith compile %s --target %{gpu} -O%{level} -o %t.hsaco \
; DEFINE:   && wavesmith run %t.hsaco --global 2 'i32[12]' i32:5 'i32[]:40,50' | FileCheck %s
; REDEFINE: %{gpu} = gfx900
; RUN: %{check}
; REDEFINE: %{gpu} = gfx1100
; RUN: %{check}
; REDEFINE: %{level} = 0
; RUN: %{check}

; CHECK: 105,15,3,7,40,12,121,15,4,8,50,12

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @statements(ptr addrspace(1) %out, i32 %n, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr [6 x i32], ptr addrspace(1) %out, i32 %id

  ; An output is written before the inputs are read; an input is tied; a constant is filled in.
  %early = call i32 asm "v_mov_b32 $0, $3\0Av_lshl_add_u32 $0, $1, 4, $0\0Av_add3_u32 $0, $0, $2, 0", "=&v,v,s,i"(i32 %id, i32 %n, i32 100)
  store i32 %early, ptr addrspace(1) %row

  %sum = call i32 asm "s_mov_b32 s20, $2\0A1: s_add_i32 $0, $0, s20 ; n + (n - 1) + ...\0As_sub_i32 s20, s20, 1\0As_cmp_eq_u32 s20, 0\0As_cbranch_scc1 done${:uid}\0As_branch 1b\0Adone${:uid}:", "=s,0,s,~{s20},~{scc}"(i32 0, i32 %n)
  %at1 = getelementptr i32, ptr addrspace(1) %row, i32 1
  store i32 %sum, ptr addrspace(1) %at1

  ; Fixed registers, two outputs, and a clobber of the register that the id arrives in.
  %pair = call { i32, i32 } asm sideeffect "v_mov_b32 v0, 3\0Av_add3_u32 v8, v0, v9, 0\0Av_add3_u32 $1, v8, 4, 0", "={v8},=v,{v9},~{v0}"(i32 %id)
  %first = extractvalue { i32, i32 } %pair, 0
  %second = extractvalue { i32, i32 } %pair, 1
  %at2 = getelementptr i32, ptr addrspace(1) %row, i32 2
  store i32 %first, ptr addrspace(1) %at2
  %at3 = getelementptr i32, ptr addrspace(1) %row, i32 3
  store i32 %second, ptr addrspace(1) %at3

  ; The load's result is waited for, although the text does not.
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %loaded = call i32 asm sideeffect "global_load_dword $0, $1, off", "=v,v,~{memory}"(ptr addrspace(1) %from)
  %at4 = getelementptr i32, ptr addrspace(1) %row, i32 4
  store i32 %loaded, ptr addrspace(1) %at4

  %wide = call i64 asm "v_lshlrev_b64 $0, 34, 3", "=v"()
  %high = lshr i64 %wide, 32
  %narrow = trunc i64 %high to i32
  %at5 = getelementptr i32, ptr addrspace(1) %row, i32 5
  store i32 %narrow, ptr addrspace(1) %at5
  ret void
}
