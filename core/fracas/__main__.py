"""The process behind `fracas` and `python -m fracas`."""

import gc


def start() -> None:
    # Start-up makes about 50,000 objects and little garbage. At exit, collecting would be waste.
    gc.set_threshold(100_000)
    from fracas.cli import main

    try:
        main(prog_name="fracas")
    finally:
        gc.freeze()


if __name__ == "__main__":
    start()
