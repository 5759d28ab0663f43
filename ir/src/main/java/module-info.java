import org.jspecify.annotations.NullMarked;

/** LLVM IR: its model, its text form, its rules, and the analyses and pass runner that transforms share. */
@NullMarked
module dev.wavesmith.ir {
    requires transitive dev.wavesmith.base;

    exports dev.wavesmith.ir;
}
