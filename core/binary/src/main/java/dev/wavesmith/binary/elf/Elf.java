package dev.wavesmith.binary.elf;

/** Numbers from the System V ABI and from AMDGPU's supplement to it, under their names there. */
public final class Elf {
    public static final int ET_REL = 1;
    public static final int ET_DYN = 3;

    public static final int EM_X86_64 = 62;
    public static final int EM_AARCH64 = 183;
    public static final int EM_INTELGT = 205;
    public static final int EM_AMDGPU = 224;

    public static final int ELFOSABI_NONE = 0;
    public static final int ELFOSABI_AMDGPU_HSA = 64;
    public static final int ELFOSABI_AMDGPU_PAL = 65;
    public static final int ELFOSABI_AMDGPU_MESA3D = 66;

    public static final int SHT_NULL = 0;
    public static final int SHT_PROGBITS = 1;
    public static final int SHT_SYMTAB = 2;
    public static final int SHT_STRTAB = 3;
    public static final int SHT_RELA = 4;
    public static final int SHT_HASH = 5;
    public static final int SHT_DYNAMIC = 6;
    public static final int SHT_NOTE = 7;
    public static final int SHT_NOBITS = 8;
    public static final int SHT_REL = 9;
    public static final int SHT_DYNSYM = 11;

    public static final int SHF_WRITE = 0x1;
    public static final int SHF_ALLOC = 0x2;
    public static final int SHF_EXECINSTR = 0x4;
    public static final int SHF_INFO_LINK = 0x40;
    public static final int SHF_COMPRESSED = 0x800;

    public static final int SHN_UNDEF = 0;
    public static final int SHN_LORESERVE = 0xff00;
    public static final int SHN_COMMON = 0xfff2;
    public static final int SHN_AMDGPU_LDS = 0xff00;
    public static final int SHN_XINDEX = 0xffff;

    public static final int STB_LOCAL = 0;
    public static final int STB_GLOBAL = 1;
    public static final int STB_WEAK = 2;

    public static final int STT_NOTYPE = 0;
    public static final int STT_OBJECT = 1;
    public static final int STT_FUNC = 2;
    public static final int STT_SECTION = 3;
    public static final int STT_AMDGPU_HSA_KERNEL = 10;

    public static final int STV_DEFAULT = 0;
    public static final int STV_INTERNAL = 1;
    public static final int STV_HIDDEN = 2;
    public static final int STV_PROTECTED = 3;

    /** Intel's relocations for an address of 64 bits, and for each of its halves. */
    public static final int R_ZE_SYM_ADDR = 1;

    public static final int R_ZE_SYM_ADDR_32 = 2;
    public static final int R_ZE_SYM_ADDR_32_HI = 3;

    public static final int PT_LOAD = 1;
    public static final int PT_DYNAMIC = 2;
    public static final int PT_NOTE = 4;
    public static final int PT_PHDR = 6;

    public static final int PF_X = 1;
    public static final int PF_W = 2;
    public static final int PF_R = 4;

    static final int DT_NULL = 0;
    static final int DT_HASH = 4;
    static final int DT_STRTAB = 5;
    static final int DT_SYMTAB = 6;
    static final int DT_RELA = 7;
    static final int DT_RELASZ = 8;
    static final int DT_RELAENT = 9;
    static final int DT_STRSZ = 10;
    static final int DT_SYMENT = 11;

    static final int MAGIC = 0x464c457f;
    static final int ELFCLASS64 = 2;
    static final int ELFDATA2LSB = 1;
    static final int EV_CURRENT = 1;
    static final int IDENTITY_SIZE = 16;
    static final int HEADER_SIZE = 64;
    static final int SECTION_HEADER_SIZE = 64;
    static final int PROGRAM_HEADER_SIZE = 56;
    static final int SYMBOL_SIZE = 24;
    static final int RELA_SIZE = 24;
    static final int REL_SIZE = 16;
    static final int DYNAMIC_ENTRY_SIZE = 16;

    private Elf() {}
}
