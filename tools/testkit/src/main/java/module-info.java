import org.jspecify.annotations.NullMarked;

/** FileCheck, the runner of RUN lines, and the way that tests find outside judges. */
@NullMarked
module dev.wavesmith.testkit {
    requires dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.testkit.filecheck to
            dev.wavesmith.cli;
    exports dev.wavesmith.testkit.lit to
            dev.wavesmith.cli;
    exports dev.wavesmith.testkit.shell to
            dev.wavesmith.cli;
}
