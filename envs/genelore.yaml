# What the jobs need under `--sdm conda`. Snakemake and genelore themselves come from the launching environment.
channels: [conda-forge]
dependencies:
  - python >=3.11
  - biopython >=1.85
  - filelock >=3.16
  - imbalanced-learn >=0.14
  - jinja2 >=3.1
  - joblib >=1.4
  - matplotlib-base >=3.10
  - numpy >=2.1
  - openpyxl >=3.1
  - pandas >=3.0
  - pip >=23
  - platformdirs >=4.3
  - pyarrow >=19
  - pydantic >=2.11
  - pyyaml >=6
  - requests >=2.32
  - scikit-learn >=1.7
  - scipy >=1.17
  - tenacity >=9
  - threadpoolctl >=3.5
  - tqdm >=4.66
  - xopen >=2
