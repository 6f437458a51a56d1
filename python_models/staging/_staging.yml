models:
  - name: int_file_rows
    description: >-
      One row per row of the text files and workbooks of each `input`. The cells are in a struct column named after
      the input. An input that cannot be read has one row, with `read_error`.

  - name: library_check
    description: Empty, unless the Python library and the dbt package have different versions.
    config: {post_hook: "{{ regulars.raise_on_errors(this) }}"}
