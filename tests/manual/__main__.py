"""Write docs/modules/ from the modules' own documentation: `make docs`."""

from __future__ import annotations

from .pages import FOLDER, all_pages


def main() -> None:
    pages = all_pages()
    FOLDER.mkdir(exist_ok=True)
    for path in FOLDER.glob("*.md"):
        if path.name not in pages:
            path.unlink()
    for name, text in pages.items():
        (FOLDER / name).write_text(text, encoding="utf-8")
    print(f"Wrote {len(pages)} pages to {FOLDER}")


if __name__ == "__main__":
    main()
