from refdist.cli import main

main(prog_name="refdist")
