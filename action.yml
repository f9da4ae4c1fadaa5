name: guirip
description: Compares a pull request's web app with its base, and reports what behaves differently
inputs:
  budget:
    description: The time for testing, beside that for building
    default: 5m
  base:
    description: The ref to compare with (default is the branch that the pull request goes into)
    default: ""
  args:
    description: More flags for "guirip check", separated by spaces
    default: ""
  working-directory:
    description: The folder in which guirip is installed and has its config
    default: .
  artifact-name:
    description: The name under which the report is uploaded
    default: guirip
runs:
  using: composite
  steps:
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/guirip-cache/*/base
        key: guirip-${{ runner.os }}-${{ inputs.working-directory }}-${{ inputs.base }}-${{ github.event.pull_request.base.sha || github.sha }}
        restore-keys: guirip-${{ runner.os }}-${{ inputs.working-directory }}-
    - run: npx --no-install playwright install --with-deps chromium-headless-shell
      shell: bash
      working-directory: ${{ inputs.working-directory }}
    - run: node "$GITHUB_ACTION_PATH/action/check.mjs"
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GUIRIP_CACHE: ${{ runner.temp }}/guirip-cache
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
    - if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/guirip-cache/*/base
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name }}
        path: |
          ${{ inputs.working-directory }}/.guirip/report.html
          ${{ inputs.working-directory }}/.guirip/result.json
          ${{ inputs.working-directory }}/.guirip/junit.xml
          ${{ inputs.working-directory }}/.guirip/findings
        include-hidden-files: true
        if-no-files-found: ignore
